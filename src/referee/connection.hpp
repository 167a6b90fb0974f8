#pragma once

#include <optional>
#include <string>

#include "event_loop.hpp"
#include "liga/games/game.hpp"
#include "liga/sandbox/process_tree.hpp"

namespace liga::referee {

// The referee's end of one bot's TCP connection. Nothing here blocks. It borrows all that it is given.
class Connection {
 public:
  Connection(EventLoop& loop, sandbox::ProcessTree& tree, const games::Tcp& tcp, const games::Tcp::Client& client);

  enum class Stage { awaited, open, closed };
  [[nodiscard]] Stage stage() const { return stage_; }
  // Where the last connection that got no seat came from.
  [[nodiscard]] const std::string& stranger() const { return stranger_; }

  // One read, unless that is only white space and NULs.
  std::optional<std::string> read();
  void discard_input();

  // One write. A bot that has left no room for it is taken to have closed the connection.
  void write(std::string_view block);
  // Nothing where the kernel will not say.
  std::optional<bool> has_read_all();

  // Asks the loop to wake when read() may have something.
  void listen();
  void close();

 private:
  void accept();

  sandbox::ProcessTree& tree_;
  const games::Tcp& tcp_;
  const games::Tcp::Client& client_;
  Stage stage_ = Stage::awaited;
  std::string stranger_;
  Descriptor strangers_socket_;
  Descriptor socket_;
  std::uint64_t written_ = 0;
  bool is_known_read_ = true;
  Watch listener_watch_;
  Watch socket_watch_;
};

}  // namespace liga::referee
