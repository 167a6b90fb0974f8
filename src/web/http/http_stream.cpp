#include "http/http_stream.hpp"

#include <boost/asio/ip/network_v6.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <sstream>
#include <utility>

#include "http/url.hpp"
#include "liga/core/bytes.hpp"
#include "liga/core/text.hpp"

namespace liga::web {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;

constexpr std::uint32_t kLargestHeader = 16 * kKiB;
constexpr std::uint64_t kPiece = 32 * kKiB;
constexpr std::size_t kShortestChunkedBody = std::string_view("0\r\n\r\n").size();

// A page may load only the site's own files, runs no inline script or style, and cannot be framed.
constexpr const char* kContentPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

asio::ip::address unmapped(const asio::ip::address& address) {
  const bool mapped = address.is_v6() && address.to_v6().is_v4_mapped();
  return mapped ? asio::ip::address(asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6())) : address;
}

// X-Forwarded-For is believed only from a proxy on this machine. The last address is the one that the proxy saw.
void add_sender(const asio::ip::address& peer, Request& request) {
  request.from_loopback = peer.is_loopback();
  const std::string_view forwarded = request.header("x-forwarded-for");
  error_code unreadable;
  const auto named = asio::ip::make_address(std::string(trim(forwarded.substr(forwarded.rfind(',') + 1))), unreadable);
  const auto sender = request.from_loopback && !unreadable ? unmapped(named) : peer;
  request.address =
      sender.is_v6() ? asio::ip::network_v6(sender.to_v6(), 64).canonical().to_string() : sender.to_string();
}

}  // namespace

HttpStream::HttpStream(asio::ip::tcp::socket socket) : stream_(std::move(socket)), buffer_(kPiece) {
  error_code gone;
  peer_ = unmapped(stream_.socket().remote_endpoint(gone).address());
}

HttpStream::Result HttpStream::result_of(error_code error) {
  if (!error || error == http::error::need_buffer) return Result::ok;
  if (error == http::error::header_limit || error == http::error::body_limit || error == http::error::buffer_overflow)
    return Result::too_large;
  if (error.category() != error_code(http::error::bad_method).category() || error == http::error::end_of_stream)
    return Result::closed;
  return malformed({"request.not_http", {{"cause", error.message()}}});
}

HttpStream::Result HttpStream::take_head(Request& request) {
  const auto& head = parser_->get();
  request.method = head.method_string();
  for (const auto& field : head) {
    std::string& value = request.headers[ascii_lower(field.name_string())];
    value.append(value.empty() ? "" : field.name() == http::field::cookie ? "; " : ", ").append(field.value());
  }
  // If a proxy and Liga disagreed on where a body ends, the rest of it would pass for another request.
  if (head.count(http::field::transfer_encoding) != 0 &&
      (ascii_lower(request.header("transfer-encoding")) != "chunked" || !parser_->chunked() || head.version() < 11 ||
       head.count(http::field::content_length) != 0))
    return malformed({"request.no_length"});
  if (!read_target(head.target(), request)) return malformed({"request.bad_path"});
  if (!parser_->chunked()) request.length = parser_->content_length().value_or(0);
  add_sender(peer_, request);
  keep_alive_ = head.keep_alive();
  return Result::ok;
}

void HttpStream::read_piece(std::string& piece, Done done) {
  piece.resize(std::min(kPiece, parser_->content_length_remaining().value_or(kPiece)));
  // Beast asks the socket for only as much as the buffer has room for.
  buffer_.reserve(piece.size());
  parser_->eager(true);
  parser_->get().body() = {piece.data(), piece.size()};
  http::async_read_some(stream_, buffer_, *parser_,
                        [this, &piece, done = std::move(done)](error_code error, std::size_t) {
                          piece.resize(piece.size() - parser_->get().body().size);
                          done(result_of(error));
                        });
}

HttpStream::Result HttpStream::malformed(Message why) {
  parse_error_ = std::move(why);
  return Result::malformed;
}

void HttpStream::read_head(Request& request, Deadline deadline, Done done) {
  keep_alive_ = false;
  body_begun_ = false;
  buffer_.shrink_to_fit();
  parser_.emplace().header_limit(kLargestHeader);
  limit_body(std::numeric_limits<std::uint64_t>::max());
  stream_.expires_at(deadline);
  http::async_read_header(stream_, buffer_, *parser_,
                          [this, &request, done = std::move(done)](error_code error, std::size_t) {
                            done(error ? result_of(error) : take_head(request));
                          });
}

void HttpStream::read_body(std::string& piece, Deadline deadline, Done done) {
  stream_.expires_at(deadline);
  const bool begins = !std::exchange(body_begun_, true);
  if (!begins || !parser_->chunked() || buffer_.size() >= kShortestChunkedBody)
    return read_piece(piece, std::move(done));
  // Beast 1.81 fails an assertion if an empty body in chunks reaches it in parts, so it is given the start whole.
  piece.clear();
  asio::async_read(stream_, buffer_.prepare(kShortestChunkedBody - buffer_.size()),
                   [this, done = std::move(done)](error_code error, std::size_t size) {
                     buffer_.commit(size);
                     done(result_of(error));
                   });
}

void HttpStream::discard(std::uint64_t& count, Deadline deadline, Done done) {
  buffer_.clear();
  stream_.expires_at(deadline);
  stream_.async_read_some(buffer_.prepare(has_unread_body() ? kPiece : kKiB),
                          [&count, done = std::move(done)](error_code error, std::size_t size) {
                            count += size;
                            done(error ? Result::closed : Result::ok);
                          });
}

std::string HttpStream::head_of(const Response& response, std::optional<std::uint64_t> length, bool keep_alive) {
  http::response_header<> head;
  head.result(static_cast<unsigned>(response.status));
  head.set(http::field::content_type, response.type + (response.type.starts_with("text/") ? "; charset=utf-8" : ""));
  if (!response.headers.contains("Content-Security-Policy")) head.set("Content-Security-Policy", kContentPolicy);
  head.set("X-Content-Type-Options", "nosniff");
  head.set("Referrer-Policy", "same-origin");
  head.set(http::field::connection, keep_alive ? "keep-alive" : "close");
  if (!response.headers.contains("Cache-Control")) head.set(http::field::cache_control, "no-store");
  if (length && response.status != 204) head.set(http::field::content_length, std::to_string(*length));
  for (const auto& [name, value] : response.headers) head.insert(name, value);
  std::ostringstream text;
  text << head;
  return text.str();
}

void HttpStream::write(std::string_view head, std::string_view body, Deadline deadline, Done done) {
  stream_.expires_at(deadline);
  asio::async_write(
      stream_, std::array{asio::buffer(head), asio::buffer(body)},
      [done = std::move(done)](error_code error, std::size_t) { done(error ? Result::closed : Result::ok); });
}

void HttpStream::finish_writing() {
  error_code gone;
  stream_.socket().shutdown(asio::socket_base::shutdown_send, gone);
}

}  // namespace liga::web
