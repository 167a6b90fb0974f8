#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/parser.hpp>

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "http/request.hpp"
#include "http/response.hpp"

namespace liga::web {

// Reads and writes HTTP/1.1 on a socket that it owns. No other code uses Beast. Only the network thread may call it.
//
// One read and one write may be under way at a time. Each calls `done` once, from the event loop, and the caller keeps
// the stream and the arguments alive until then. Failures go to `done`. A missed deadline closes the socket.
class HttpStream {
 public:
  enum class Result { ok, closed, malformed, too_large };
  using Deadline = std::chrono::steady_clock::time_point;
  using Done = std::function<void(Result)>;

  explicit HttpStream(boost::asio::ip::tcp::socket socket);

  // Fills in everything of `request` but its body.
  void read_head(Request& request, Deadline deadline, Done done);
  // Says what was wrong with the request, after a read has ended as `malformed`.
  [[nodiscard]] const Message& parse_error() const { return parse_error_; }

  // Sets the largest body, and must be called before the body is read. A body in chunks is `too_large` as soon as a
  // chunk would pass the limit.
  void limit_body(std::uint64_t bytes) { parser_->body_limit(bytes); }
  [[nodiscard]] bool has_unread_body() const { return !parser_->is_done(); }
  // Replaces `piece` with the next bytes of the body. The piece may be empty even if more is to come.
  void read_body(std::string& piece, Deadline deadline, Done done);
  // Returns whether the whole request has been read and the client means to send another.
  [[nodiscard]] bool is_reusable() const { return keep_alive_ && !has_unread_body(); }
  // Reads whatever comes next, adds its size to `count`, and drops it.
  void discard(std::uint64_t& count, Deadline deadline, Done done);

  // Returns the head of a response with `length` bytes of body. With no length, the body lasts until the socket closes.
  static std::string head_of(const Response& response, std::optional<std::uint64_t> length, bool keep_alive);
  void write(std::string_view head, std::string_view body, Deadline deadline, Done done);

  // Tells the client that nothing more will be written.
  void finish_writing();
  void close() { stream_.close(); }

 private:
  Result result_of(boost::system::error_code error);
  Result malformed(Message why);
  Result take_head(Request& request);
  void read_piece(std::string& piece, Done done);

  boost::beast::tcp_stream stream_;
  boost::asio::ip::address peer_;
  boost::beast::flat_buffer buffer_;
  std::optional<boost::beast::http::request_parser<boost::beast::http::buffer_body>> parser_;
  bool keep_alive_ = false;
  bool body_begun_ = false;
  Message parse_error_;
};

}  // namespace liga::web
