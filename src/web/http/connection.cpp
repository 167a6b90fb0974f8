#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <fmt/core.h>
#include <sys/stat.h>

#include "liga/core/log.hpp"
#include "liga/core/text.hpp"
#include "http/server.hpp"
#include "http/target.hpp"

namespace liga::web {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using std::chrono::seconds;

constexpr std::uint32_t kLargestHeader = 16 * kKiB;
constexpr std::size_t kPieceOfFile = 256 * kKiB;
constexpr std::uint64_t kMostBodyBytes = 512 * kMiB;  // of all clients together
constexpr std::uint64_t kSlowestBytesASecond = 8 * kKiB;
constexpr std::size_t kMostUnsentEvents = 256 * kKiB;
constexpr int kMostPasswordJobs = 400;
constexpr seconds kLinger{5};

// A page may load only the site's own files, runs no inline script or style, and cannot be framed.
constexpr std::string_view kProtections =
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src "
    "'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'\r\n"
    "X-Content-Type-Options: nosniff\r\nReferrer-Policy: same-origin\r\n";

std::string head_of(const Response& response, bool keep_alive, std::optional<std::size_t> length) {
  std::string head = fmt::format("HTTP/1.1 {} {}\r\nContent-Type: {}{}\r\n{}Connection: {}\r\n", response.status,
                                 std::string_view(http::obsolete_reason(http::int_to_status(response.status))),
                                 response.type, response.type.starts_with("text/") ? "; charset=utf-8" : "",
                                 kProtections, keep_alive ? "keep-alive" : "close");
  if (!response.headers.contains("Cache-Control")) head += "Cache-Control: no-store\r\n";
  if (length) head += fmt::format("Content-Length: {}\r\n", *length);
  for (const auto& [name, value] : response.headers) head += fmt::format("{}: {}\r\n", name, value);
  return head + "\r\n";
}

// Beast reads each header. The body is read here, so that memory grows only as its bytes really come.
class Connection final : public Client, public std::enable_shared_from_this<Connection> {
 public:
  Connection(Server& server, asio::ip::tcp::socket socket)
      : server_(server),
        stream_(std::move(socket)),
        idle_time_(server.api.options().configuration.number("idle_seconds")),
        place_(server.clients.insert(server.clients.end(), this)) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() override {
    forget_body();
    server_.listeners -= stage_ == Stage::listening ? 1 : 0;
    server_.clients.erase(place_);
  }

  [[nodiscard]] bool is_idle() const override { return stage_ == Stage::idle; }
  void drop() override {
    if (stage_ == Stage::idle) stage_ = Stage::busy;
    stream_.close();
  }

  void send_events(const std::string& text) override {
    if (stage_ != Stage::listening) return;
    if (unsent_.size() > kMostUnsentEvents) return drop();
    unsent_ += text;
    if (out_.empty() && !unsent_.empty()) write(std::exchange(unsent_, {}), [this] { send_events(""); });
  }

  void read_header() {
    stage_ = Stage::idle;
    server_.clients.splice(server_.clients.end(), server_.clients, place_);
    request_ = {};
    found_ = {};
    parser_.emplace().header_limit(kLargestHeader);
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());
    stream_.expires_after(idle_time_);
    http::async_read_header(stream_, buffer_, *parser_,
                            [self = shared_from_this()](error_code error, std::size_t) { self->take_header(error); });
  }

 private:
  enum class Stage { idle, busy, listening };

  void take_header(error_code error) {
    stage_ = Stage::busy;
    reusable_ = false;
    if (error == http::error::header_limit || error == http::error::buffer_overflow)
      return respond(failure(431, "the request's header is over 16 KiB"));
    const bool malformed =
        error.category() == error_code(http::error::bad_method).category() && error != http::error::end_of_stream;
    if (malformed) return respond(failure(400, "this is not an HTTP request: " + error.message()));
    if (error) return;

    const auto& header = parser_->get();
    if (header.count(http::field::transfer_encoding) != 0)
      return respond(failure(411, "send the body with Content-Length, not in chunks"));
    request_.method = header.method_string();
    request_.length = parser_->content_length().value_or(0);
    reusable_ = request_.length == 0 && header.keep_alive();
    if (!read_target(header.target(), request_)) return respond(failure(400, "the request's path is malformed"));
    for (const auto& field : header) {
      std::string& value = request_.headers[ascii_lower(field.name_string())];
      value.append(value.empty() ? "" : field.name() == http::field::cookie ? "; " : ", ").append(field.value());
    }

    auto route = find_route(request_);
    if (auto* none = std::get_if<Response>(&route)) return respond(*none);
    found_ = std::get<Found>(std::move(route));
    if (found_.route->lane == Route::Lane::events) return listen();
    if (found_.route->lane != Route::Lane::upload && request_.length <= kSmallBody) return invite_body();
    in_lane(server_.reading, [this] { return server_.api.screen(found_, request_, arrival_); });
  }

  void refuse_for_now(const char* code) {
    in_lane(server_.reading, [this, code] { return server_.api.refuse(found_, request_, Failure(429, {code})); });
  }

  // With no response, the body is wanted.
  void in_lane(asio::thread_pool& lane, std::function<std::optional<Response>()> work) {
    asio::post(lane, [self = shared_from_this(), work = std::move(work)]() mutable {
      auto response = work();
      // The last owner must be the network thread.
      asio::io_context& network = self->server_.network;
      asio::post(network, [self = std::move(self), response = std::move(response)] {
        response ? self->respond(*response) : self->invite_body();
      });
    });
  }

  void invite_body() {
    body_deadline_ = std::chrono::steady_clock::now() + idle_time_ + seconds(request_.length / kSlowestBytesASecond);
    const bool asked = ascii_lower(parser_->get()[http::field::expect]) == "100-continue";
    if (!asked || request_.length == 0) return read_body();
    write("HTTP/1.1 100 Continue\r\n\r\n", [this] { read_body(); });
  }

  void read_body() {
    const std::size_t count = std::min<std::uint64_t>(buffer_.size(), request_.length - request_.body.size());
    request_.body.append(static_cast<const char*>(buffer_.data().data()), count);
    buffer_.consume(count);
    server_.body_bytes += count;
    counted_ += count;
    if (request_.body.size() == request_.length) return answer();
    if (server_.body_bytes > kMostBodyBytes && counted_ > kMiB) return refuse_for_now("busy.uploads");
    stream_.expires_at(std::min(body_deadline_, std::chrono::steady_clock::now() + idle_time_));
    stream_.async_read_some(buffer_.prepare(2 * kLargestHeader),
                            [self = shared_from_this()](error_code error, std::size_t size) {
                              self->buffer_.commit(size);
                              if (!error) self->read_body();
                            });
  }

  void answer() {
    reusable_ = parser_->get().keep_alive();
    const Route::Lane lane = found_.route->lane;
    if (lane == Route::Lane::passwords) {
      if (server_.password_jobs == kMostPasswordJobs) return refuse_for_now("busy.passwords");
      ++server_.password_jobs;
      has_password_job_ = true;
    }
    in_lane(lane == Route::Lane::reading     ? server_.reading
            : lane == Route::Lane::passwords ? server_.passwords
                                             : server_.writing,
            [this] { return server_.api.answer(found_, request_); });
  }

  void note(int status) {
    const std::string route = found_.route == nullptr ? "none" : found_.route->method + " " + found_.route->path;
    server_.api.tallies().note_request(route, status);
    log::debug(fmt::format("{} /{} {}", request_.method, join(request_.path, "/"), status));
  }

  void forget_body() {
    server_.body_bytes -= std::exchange(counted_, 0);
    server_.password_jobs -= std::exchange(has_password_job_, false) ? 1 : 0;
    std::string().swap(request_.body);
    arrival_.reset();
  }

  void respond(const Response& response) {
    note(response.status);
    forget_body();
    struct stat file {};
    if (response.file) ::fstat(response.file->get(), &file);
    const bool with_body = request_.method != "HEAD";
    write(head_of(response, reusable_, response.file ? file.st_size : response.body.size()) +
              (with_body ? response.body : ""),
          [this, rest = with_body ? response.file : nullptr] { send_rest(rest); });
  }

  void send_rest(const std::shared_ptr<Descriptor>& file) {
    std::string piece(file ? kPieceOfFile : 0, '\0');
    const ssize_t size = file ? ::read(file->get(), piece.data(), piece.size()) : 0;
    if (size < 0) return drop();
    piece.resize(size);
    if (size > 0) return write(std::move(piece), [this, file] { send_rest(file); });
    if (reusable_) return read_header();
    // Closing with a body unread would reset the connection, and the client would never see the answer.
    error_code ignored;
    stream_.socket().shutdown(asio::socket_base::shutdown_send, ignored);
    stream_.expires_after(kLinger);
    drain();
  }

  void listen() {
    if (2 * server_.listeners >= server_.api.options().configuration.number("connections"))
      return respond(failure(503, "too many are listening for events"));
    note(200);
    ++server_.listeners;
    stage_ = Stage::listening;
    Response stream{.type = "text/event-stream"};
    stream.headers.emplace("X-Accel-Buffering", "no");
    stream_.expires_never();
    drain();
    send_events(head_of(stream, false, std::nullopt) + "retry: 2000\nevent: hello\ndata: {}\n\n");
  }

  // Keeps the connection alive until the client closes it, or time runs out.
  void drain() {
    buffer_.clear();
    stream_.async_read_some(buffer_.prepare(2 * kLargestHeader),
                            [self = shared_from_this()](error_code error, std::size_t) {
                              error || self->stage_ == Stage::listening ? self->drop() : self->drain();
                            });
  }

  void write(std::string bytes, std::function<void()> then) {
    out_ = std::move(bytes);
    stream_.expires_after(idle_time_ + seconds(out_.size() / kSlowestBytesASecond));
    asio::async_write(stream_, asio::buffer(out_),
                      [self = shared_from_this(), then = std::move(then)](error_code error, std::size_t) {
                        std::string().swap(self->out_);
                        error ? self->drop() : then();
                      });
  }

  Server& server_;
  boost::beast::tcp_stream stream_;
  seconds idle_time_;
  std::list<Client*>::iterator place_;
  Stage stage_ = Stage::idle;
  boost::beast::flat_buffer buffer_{4 * kLargestHeader};
  std::optional<http::request_parser<http::empty_body>> parser_;

  Request request_;
  Found found_;
  bool reusable_ = false;  // nothing of the request is left unread, and the client wants to send more
  std::shared_ptr<void> arrival_;
  std::chrono::steady_clock::time_point body_deadline_;
  std::uint64_t counted_ = 0;
  bool has_password_job_ = false;
  std::string out_;
  std::string unsent_;
};

}  // namespace

void serve(Server& server, asio::ip::tcp::socket socket) {
  std::make_shared<Connection>(server, std::move(socket))->read_header();
}

}  // namespace liga::web
