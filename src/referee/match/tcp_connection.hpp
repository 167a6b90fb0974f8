#pragma once

#include <optional>
#include <string>

#include "liga/games/game.hpp"
#include "liga/sandbox/process_tree.hpp"
#include "match/event_loop.hpp"

namespace liga::referee {

// Owns the referee's end of one bot's TCP connection. Nothing here blocks. It borrows all that it is given.
class TcpConnection {
 public:
  TcpConnection(EventLoop& loop, sandbox::ProcessTree& tree, const games::TcpTransport& tcp,
                const games::TcpTransport::Client& client);

  enum class Stage { awaited, open, closed };
  [[nodiscard]] Stage stage() const { return stage_; }
  // Returns the address of the last connection that was rejected for not coming from this seat's own address.
  [[nodiscard]] const std::string& rejected_peer() const { return rejected_peer_; }

  // Returns the bytes of one read, skipping reads that hold only white space and NULs.
  std::optional<std::string> read();
  void discard_input();

  // Sends the block in one write. A bot that has left no room for it is taken to have closed the connection.
  void write(std::string_view block);
  // Returns whether the bot has read all that was written, or nothing if the kernel will not say.
  std::optional<bool> has_read_all();

  // Asks the loop to wake when read() may have something.
  void listen();
  void close();

 private:
  void accept();

  sandbox::ProcessTree& tree_;
  const games::TcpTransport& tcp_;
  const games::TcpTransport::Client& client_;
  Stage stage_ = Stage::awaited;
  std::string rejected_peer_;
  Descriptor rejected_socket_;
  sandbox::Loopback::Connection connection_;
  std::uint64_t written_ = 0;
  bool is_known_read_ = true;
  DescriptorWatch listener_watch_;
  DescriptorWatch socket_watch_;
};

}  // namespace liga::referee
