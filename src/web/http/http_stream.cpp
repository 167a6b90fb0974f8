#include "http/http_stream.hpp"

#include <boost/asio/ip/network_v6.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/parser.hpp>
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
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'";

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

std::string text_of(const http::response_header<>& head) {
  std::ostringstream text;
  text << head;
  return text.str();
}

}  // namespace

class HttpStream::Impl {
 public:
  explicit Impl(asio::ip::tcp::socket socket) : stream(std::move(socket)) {
    error_code gone;
    peer = unmapped(stream.socket().remote_endpoint(gone).address());
  }

  Result result_of(error_code error) {
    if (!error || error == http::error::need_buffer) return Result::ok;
    if (error == http::error::header_limit || error == http::error::body_limit || error == http::error::buffer_overflow)
      return Result::too_large;
    if (error.category() != error_code(http::error::bad_method).category() || error == http::error::end_of_stream)
      return Result::closed;
    return malformed("this is not an HTTP request: " + error.message());
  }

  Result take_head(Request& request) {
    const auto& head = parser->get();
    request.method = head.method_string();
    for (const auto& field : head) {
      std::string& value = request.headers[ascii_lower(field.name_string())];
      value.append(value.empty() ? "" : field.name() == http::field::cookie ? "; " : ", ").append(field.value());
    }
    // If a proxy and Liga disagreed on where a body ends, the rest of it would pass for another request.
    if (head.count(http::field::transfer_encoding) != 0 &&
        (ascii_lower(request.header("transfer-encoding")) != "chunked" || !parser->chunked() || head.version() < 11 ||
         head.count(http::field::content_length) != 0))
      return malformed("send the body with either Content-Length or Transfer-Encoding: chunked");
    if (!read_target(head.target(), request)) return malformed("the request's path is malformed");
    if (!parser->chunked()) request.length = parser->content_length().value_or(0);
    add_sender(peer, request);
    keep_alive = head.keep_alive();
    return Result::ok;
  }

  void read_piece(std::string& piece, Done done) {
    piece.resize(std::min(kPiece, parser->content_length_remaining().value_or(kPiece)));
    // Beast asks the socket for only as much as the buffer has room for.
    buffer.reserve(piece.size());
    parser->eager(true);
    parser->get().body() = {piece.data(), piece.size()};
    http::async_read_some(stream, buffer, *parser,
                          [this, &piece, done = std::move(done)](error_code error, std::size_t) {
                            piece.resize(piece.size() - parser->get().body().size);
                            done(result_of(error));
                          });
  }

  Result malformed(std::string why) {
    parse_error = std::move(why);
    return Result::malformed;
  }

  boost::beast::tcp_stream stream;
  asio::ip::address peer;
  boost::beast::flat_buffer buffer{kPiece};
  std::optional<http::request_parser<http::buffer_body>> parser;
  bool keep_alive = false;
  bool body_begun = false;
  std::string parse_error;
};

HttpStream::HttpStream(asio::ip::tcp::socket socket) : impl_(std::make_unique<Impl>(std::move(socket))) {}

HttpStream::~HttpStream() = default;

void HttpStream::read_head(Request& request, Deadline deadline, Done done) {
  Impl& impl = *impl_;
  impl.keep_alive = false;
  impl.body_begun = false;
  impl.buffer.shrink_to_fit();
  impl.parser.emplace().header_limit(kLargestHeader);
  limit_body(std::numeric_limits<std::uint64_t>::max());
  impl.stream.expires_at(deadline);
  http::async_read_header(impl.stream, impl.buffer, *impl.parser,
                          [&impl, &request, done = std::move(done)](error_code error, std::size_t) {
                            done(error ? impl.result_of(error) : impl.take_head(request));
                          });
}

const std::string& HttpStream::parse_error() const { return impl_->parse_error; }

void HttpStream::limit_body(std::uint64_t bytes) { impl_->parser->body_limit(bytes); }

bool HttpStream::has_unread_body() const { return !impl_->parser->is_done(); }

void HttpStream::read_body(std::string& piece, Deadline deadline, Done done) {
  Impl& impl = *impl_;
  impl.stream.expires_at(deadline);
  const bool begins = !std::exchange(impl.body_begun, true);
  if (!begins || !impl.parser->chunked() || impl.buffer.size() >= kShortestChunkedBody)
    return impl.read_piece(piece, std::move(done));
  // Beast 1.81 fails an assertion if an empty body in chunks reaches it in parts, so it is given the start whole.
  piece.clear();
  asio::async_read(impl.stream, impl.buffer.prepare(kShortestChunkedBody - impl.buffer.size()),
                   [&impl, done = std::move(done)](error_code error, std::size_t size) {
                     impl.buffer.commit(size);
                     done(impl.result_of(error));
                   });
}

bool HttpStream::is_reusable() const { return impl_->keep_alive && !has_unread_body(); }

void HttpStream::discard(std::uint64_t& count, Deadline deadline, Done done) {
  Impl& impl = *impl_;
  impl.buffer.clear();
  impl.stream.expires_at(deadline);
  impl.stream.async_read_some(impl.buffer.prepare(has_unread_body() ? kPiece : kKiB),
                              [&count, done = std::move(done)](error_code error, std::size_t size) {
                                count += size;
                                done(error ? Result::closed : Result::ok);
                              });
}

std::string HttpStream::head_of(const Response& response, std::optional<std::uint64_t> length, bool keep_alive) {
  http::response_header<> head;
  head.result(static_cast<unsigned>(response.status));
  head.set(http::field::content_type, response.type + (response.type.starts_with("text/") ? "; charset=utf-8" : ""));
  head.set("Content-Security-Policy", kContentPolicy);
  head.set("X-Content-Type-Options", "nosniff");
  head.set("Referrer-Policy", "same-origin");
  head.set(http::field::connection, keep_alive ? "keep-alive" : "close");
  if (!response.headers.contains("Cache-Control")) head.set(http::field::cache_control, "no-store");
  if (length) head.set(http::field::content_length, std::to_string(*length));
  for (const auto& [name, value] : response.headers) head.insert(name, value);
  return text_of(head);
}

std::string HttpStream::continue_head() {
  http::response_header<> head;
  head.result(http::status::continue_);
  return text_of(head);
}

void HttpStream::write(std::string_view head, std::string_view body, Deadline deadline, Done done) {
  impl_->stream.expires_at(deadline);
  asio::async_write(
      impl_->stream, std::array{asio::buffer(head), asio::buffer(body)},
      [done = std::move(done)](error_code error, std::size_t) { done(error ? Result::closed : Result::ok); });
}

void HttpStream::finish_writing() {
  error_code gone;
  impl_->stream.socket().shutdown(asio::socket_base::shutdown_send, gone);
}

void HttpStream::close() { impl_->stream.close(); }

}  // namespace liga::web
