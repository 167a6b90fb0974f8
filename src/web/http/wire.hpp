#pragma once

#include <boost/asio/ip/tcp.hpp>

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "http/message.hpp"

namespace liga::web {

// HTTP/1.1 on one socket. It is the only code that uses Beast, and only the network thread may call it.
//
// One read and one write may be under way at a time. Each calls `done` once, from the event loop, and the caller keeps
// the wire and the arguments alive until then. A deadline that passes closes the socket.
class Wire {
 public:
  enum class Result { ok, closed, malformed, too_large };
  using Deadline = std::chrono::steady_clock::time_point;
  using Done = std::function<void(Result)>;

  explicit Wire(boost::asio::ip::tcp::socket socket);
  Wire(const Wire&) = delete;
  Wire& operator=(const Wire&) = delete;
  ~Wire();

  // Fills in everything of `request` but its body.
  void read_head(Request& request, Deadline deadline, Done done);
  // Says what was wrong, after a read that gave `malformed`.
  [[nodiscard]] const std::string& complaint() const;

  // Call before reading a body. A body in chunks is `too_large` as soon as a chunk would pass the limit.
  void limit_body(std::uint64_t bytes);
  [[nodiscard]] bool has_unread_body() const;
  // Replaces `piece` with the next bytes of the body, of which there may be none.
  void read_body(std::string& piece, Deadline deadline, Done done);
  // Whether the whole request has been read, and the client means to send another.
  [[nodiscard]] bool is_reusable() const;
  // Reads whatever comes next, adds its size to `count`, and drops it.
  void discard(std::uint64_t& count, Deadline deadline, Done done);

  // The head of a response with `length` bytes of body. With no length, the body lasts until the connection closes.
  static std::string head_of(const Response& response, std::optional<std::uint64_t> length, bool keep_alive);
  // The interim response that asks a client for the body that it is holding back.
  static std::string invitation();
  void write(std::string_view head, std::string_view body, Deadline deadline, Done done);

  // Tells the client that nothing more will be written.
  void finish_writing();
  void close();

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace liga::web
