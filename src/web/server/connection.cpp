// The life of one connection: which thread does each step of a request, and how long the client may take over it.
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <variant>

#include "http/http_stream.hpp"
#include "liga/core/byte_source.hpp"
#include "liga/core/log.hpp"
#include "liga/core/text.hpp"
#include "requests/json_body.hpp"
#include "server/server.hpp"

namespace liga::web {
namespace {

namespace asio = boost::asio;
using Clock = std::chrono::steady_clock;
using std::chrono::seconds;

constexpr std::uint64_t kPieceOfFile = 32 * kKiB;
constexpr std::uint64_t kSlowestBytesASecond = 8 * kKiB;
constexpr std::size_t kMostUnsentEvents = 256 * kKiB;
constexpr std::uint64_t kMostDiscarded = 2 * admission::kLargestUpload;
constexpr int kMostPasswordJobs = 400;
constexpr seconds kLingerTime{5};

// While a step runs on one of the server's other threads, the network thread leaves the request and response alone.
class Connection final : public Client, public std::enable_shared_from_this<Connection> {
 public:
  Connection(Server& server, asio::ip::tcp::socket socket)
      : server_(server),
        stream_(std::move(socket)),
        timer_(server.network),
        idle_time_(server.handler.options().configuration.number("idle_seconds")),
        position_(server.clients.insert(server.clients.end(), this)) {}
  ~Connection() override {
    server_.listeners -= subscription_ ? 1 : 0;
    server_.clients.erase(position_);
  }

  [[nodiscard]] bool is_idle() const override { return is_idle_; }
  [[nodiscard]] const std::optional<Subscription>& subscription() const override { return subscription_; }

  void drop() override {
    is_idle_ = false;
    timer_.cancel();
    stream_.close();
  }

  void send_events(const std::string& text) override {
    if (unsent_.size() > kMostUnsentEvents) return drop();
    unsent_ += text;
    if (!out_.empty() || unsent_.empty()) return;
    out_ = std::exchange(unsent_, {});
    write({}, [this] { send_events(""); });
  }

  void read_head() {
    become_idle();
    request_ = {};
    match_ = {};
    stream_.read_head(request_, Clock::now() + idle_time_,
                      [self = shared_from_this()](HttpStream::Result result) { self->take_head(result); });
  }

 private:
  void become_idle() {
    is_idle_ = true;
    server_.clients.splice(server_.clients.end(), server_.clients, position_);
  }

  // Runs `work` on one of `threads`, and then gives its result to `then` on the network thread.
  template <typename Work, typename Then>
  void run_on(asio::thread_pool& threads, Work work, Then then) {
    asio::post(threads, [self = shared_from_this(), work = std::move(work), then = std::move(then)]() mutable {
      auto result = work();
      // `self` moves along, because only the network thread may destroy a connection.
      asio::io_context& network = self->server_.network;
      asio::post(network, [self = std::move(self), result = std::move(result), then = std::move(then)]() mutable {
        then(std::move(result));
      });
    });
  }

  void take_head(HttpStream::Result result) {
    is_idle_ = false;
    if (result == HttpStream::Result::closed) return;
    if (result == HttpStream::Result::too_large)
      return respond(json_error(request_, {431, {"request.header_too_large"}}));
    if (result == HttpStream::Result::malformed) return respond(json_error(request_, {400, stream_.parse_error()}));

    auto route = find_route(request_);
    if (auto* none = std::get_if<Response>(&route)) return respond(std::move(*none));
    match_ = std::get<RouteMatch>(std::move(route));
    if (match_.route->workload != Route::Workload::upload && request_.length && *request_.length <= kSmallBody)
      return begin_body();
    run_on(
        server_.reading, [this] { return server_.handler.accept_body(match_, request_, incoming_); },
        [this](std::optional<Response> refusal) { refusal ? respond(std::move(*refusal)) : begin_body(); });
  }

  void refuse(const HttpError& reason) {
    run_on(
        server_.reading, [this, reason] { return server_.handler.refuse(match_, request_, reason); },
        [this](Response response) { respond(std::move(response)); });
  }

  // A client may be silent for `grace`, and must keep up the slowest allowed rate over its `bytes` since `began_`.
  [[nodiscard]] HttpStream::Deadline deadline_after(std::uint64_t bytes, seconds grace) const {
    return std::min(Clock::now(), began_ + seconds(bytes / kSlowestBytesASecond)) + grace;
  }

  void begin_body() {
    began_ = Clock::now();
    stream_.limit_body(match_.route->largest_body);
    if (!stream_.has_unread_body() || ascii_lower(request_.header("expect")) != "100-continue") return read_body();
    out_ = "HTTP/1.1 100 Continue\r\n\r\n";
    write({}, [this] { read_body(); });
  }

  void read_body() {
    if (!stream_.has_unread_body()) return answer();
    stream_.read_body(piece_, deadline_after(request_.body.size(), idle_time_),
                      [self = shared_from_this()](HttpStream::Result result) { self->take_piece(result); });
  }

  void take_piece(HttpStream::Result result) {
    if (result == HttpStream::Result::closed) return;
    if (result == HttpStream::Result::too_large) return refuse(body_too_large(*match_.route));
    if (result == HttpStream::Result::malformed) return respond(json_error(request_, {400, stream_.parse_error()}));
    if (request_.length && *request_.length <= kSmallBody) {
      request_.body.append(piece_);
      return read_body();
    }
    run_on(
        server_.spooling, [this] { return RequestHandler::append_body(match_, request_, incoming_, piece_); },
        [this](std::optional<HttpError> refusal) { refusal ? refuse(*refusal) : read_body(); });
  }

  void answer() {
    std::string().swap(piece_);
    const int password_jobs = match_.route->workload == Route::Workload::passwords ? 1 : 0;
    if (server_.password_jobs + password_jobs > kMostPasswordJobs) return refuse(HttpError(429, {"busy.passwords"}));
    server_.password_jobs += password_jobs;
    run_on(
        server_.threads_for(*match_.route, request_), [this] { return server_.handler.answer(match_, request_); },
        [this, password_jobs](HandlerResult given) {
          server_.password_jobs -= password_jobs;
          if (const auto* postponement = std::get_if<Postponement>(&given)) return answer_after(postponement->wait);
          if (auto* wanted = std::get_if<Subscription>(&given)) return listen(std::move(*wanted));
          respond(std::get<Response>(std::move(given)));
        });
  }

  // A postponed request holds no thread, and its connection may be dropped to make room for a new one.
  void answer_after(Clock::duration wait) {
    become_idle();
    timer_.expires_after(wait);
    timer_.async_wait([self = shared_from_this()](boost::system::error_code) {
      if (!std::exchange(self->is_idle_, false)) return;
      self->request_.has_waited = true;
      self->answer();
    });
  }

  void record_status(int status) {
    const std::string route = match_.route == nullptr ? "none" : match_.route->method + " " + match_.route->path;
    server_.handler.metrics().count_request(route, status);
    log::debug(fmt::format("{} /{} {}", request_.method, join(request_.path, "/"), status));
  }

  // Closing a large file takes a while, so another thread does it.
  template <typename Owner>
  void close_elsewhere(Owner owner) {
    asio::post(server_.spooling, [owner = std::move(owner)] {});
  }

  void respond(Response response) {
    record_status(response.status);
    if (Spool body = std::exchange(request_.body, {}); body.file()) close_elsewhere(std::move(body));
    incoming_ = {};
    response_ = std::move(response);
    length_ = response_.file ? source_of_file(response_.file->get()).size : response_.body.size();
    out_ = HttpStream::head_of(response_, length_, stream_.is_reusable());
    if (request_.method == "HEAD") return write({}, [this] { finish(); });
    write(response_.body, [this] { response_.file ? send_file(0) : finish(); });
  }

  void send_file(std::uint64_t offset) {
    if (offset == length_) return finish();
    const auto read_piece = [this, offset] {
      try {
        piece_ = read_all(source_of_file(response_.file->get(), offset, std::min(kPieceOfFile, length_ - offset)));
        return true;
      } catch (const HostError& error) {
        log::warning(error.what());
        return false;
      }
    };
    run_on(server_.spooling, read_piece, [this, offset](bool was_read) {
      was_read ? write(piece_, [this, offset] { send_file(offset + piece_.size()); }) : drop();
    });
  }

  void finish() {
    if (Response sent = std::exchange(response_, {}); sent.file) close_elsewhere(std::move(sent.file));
    std::string().swap(piece_);
    if (stream_.is_reusable()) return read_head();
    stream_.finish_writing();
    began_ = Clock::now();
    become_idle();
    linger();
  }

  // A browser reads no answer until it has sent its whole body, and closing before then would reset the connection.
  void linger() {
    stream_.discard(discarded_, deadline_after(discarded_, kLingerTime),
                    [self = shared_from_this()](HttpStream::Result result) {
                      if (result == HttpStream::Result::ok && self->discarded_ <= kMostDiscarded) self->linger();
                    });
  }

  void listen(Subscription wanted) {
    if (2 * server_.listeners >= server_.handler.options().configuration.number("connections"))
      return respond(json_error(request_, {503, {"busy.events"}}));
    Response stream{.type = "text/event-stream", .headers = {{"X-Accel-Buffering", "no"}}};
    if (request_.method == "HEAD") return respond(std::move(stream));
    record_status(200);
    ++server_.listeners;
    subscription_ = std::move(wanted);
    stream_.discard(discarded_, HttpStream::Deadline::max(),
                    [self = shared_from_this()](HttpStream::Result) { self->drop(); });
    send_events(HttpStream::head_of(stream, std::nullopt, false) + "retry: 2000\nevent: hello\ndata: {}\n\n");
  }

  // Writes `out_` and then `body`, which must stay as it is meanwhile.
  void write(std::string_view body, std::function<void()> then) {
    stream_.write(out_, body, Clock::now() + idle_time_ + seconds((out_.size() + body.size()) / kSlowestBytesASecond),
                  [self = shared_from_this(), then = std::move(then)](HttpStream::Result result) {
                    std::string().swap(self->out_);
                    result == HttpStream::Result::ok ? then() : self->drop();
                  });
  }

  Server& server_;
  HttpStream stream_;
  asio::steady_timer timer_;
  seconds idle_time_;
  std::list<Client*>::iterator position_;
  bool is_idle_ = true;

  IncomingBody incoming_;
  Request request_;
  RouteMatch match_;
  Clock::time_point began_;  // when the client began to send the body, or the bytes that are discarded
  std::uint64_t discarded_ = 0;
  std::string piece_;  // a piece of the request's body, and later of the response's file

  Response response_;
  std::uint64_t length_ = 0;  // the size of the response's body
  std::string out_;           // the head or the events that are being written

  std::optional<Subscription> subscription_;
  std::string unsent_;  // events that wait for `out_` to be written
};

}  // namespace

void serve(Server& server, asio::ip::tcp::socket socket) {
  std::make_shared<Connection>(server, std::move(socket))->read_head();
}

}  // namespace liga::web
