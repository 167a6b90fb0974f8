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

#include "http/server.hpp"
#include "http/wire.hpp"
#include "liga/core/byte_source.hpp"
#include "liga/core/log.hpp"
#include "liga/core/text.hpp"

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
constexpr seconds kLinger{5};

// While a step runs on one of the server's other threads, the network thread leaves the request and response alone.
class Connection final : public Client, public std::enable_shared_from_this<Connection> {
 public:
  Connection(Server& server, asio::ip::tcp::socket socket)
      : server_(server),
        wire_(std::move(socket)),
        timer_(server.network),
        idle_time_(server.api.options().configuration.number("idle_seconds")),
        place_(server.clients.insert(server.clients.end(), this)) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() override {
    server_.listeners -= subscription_ ? 1 : 0;
    server_.clients.erase(place_);
  }

  [[nodiscard]] bool is_idle() const override { return is_idle_; }
  [[nodiscard]] const std::optional<Subscription>& subscription() const override { return subscription_; }

  void drop() override {
    is_idle_ = false;
    timer_.cancel();
    wire_.close();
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
    found_ = {};
    wire_.read_head(request_, Clock::now() + idle_time_,
                    [self = shared_from_this()](Wire::Result result) { self->take_head(result); });
  }

 private:
  void become_idle() {
    is_idle_ = true;
    server_.clients.splice(server_.clients.end(), server_.clients, place_);
  }

  // Runs `work` on one of `threads`, and then gives its result to `then` on the network thread.
  template <typename Work, typename Then>
  void run_on(asio::thread_pool& threads, Work work, Then then) {
    asio::post(threads, [self = shared_from_this(), work = std::move(work), then = std::move(then)]() mutable {
      auto result = work();
      // The last owner must be the network thread.
      asio::io_context& network = self->server_.network;
      asio::post(network, [self = std::move(self), result = std::move(result), then = std::move(then)]() mutable {
        then(std::move(result));
      });
    });
  }

  void take_head(Wire::Result result) {
    is_idle_ = false;
    if (result == Wire::Result::closed) return;
    if (result == Wire::Result::too_large) return respond(failure(431, "the request's header is over 16 KiB"));
    if (result == Wire::Result::malformed) return respond(failure(400, wire_.complaint()));

    auto route = find_route(request_);
    if (auto* none = std::get_if<Response>(&route)) return respond(std::move(*none));
    found_ = std::get<Found>(std::move(route));
    if (found_.route->lane != Route::Lane::upload && request_.length && *request_.length <= kSmallBody)
      return invite_body();
    run_on(
        server_.reading, [this] { return server_.api.screen(found_, request_, arrival_); },
        [this](std::optional<Response> refusal) { refusal ? respond(std::move(*refusal)) : invite_body(); });
  }

  void refuse(const Failure& reason) {
    run_on(
        server_.reading, [this, reason] { return server_.api.refuse(found_, request_, reason); },
        [this](Response response) { respond(std::move(response)); });
  }

  // A client may be silent for `patience`, and must keep up the slowest rate over the `bytes` since `began_`.
  [[nodiscard]] Wire::Deadline deadline_after(std::uint64_t bytes, seconds patience) const {
    return std::min(Clock::now(), began_ + seconds(bytes / kSlowestBytesASecond)) + patience;
  }

  void invite_body() {
    began_ = Clock::now();
    wire_.limit_body(found_.route->largest_body);
    if (!wire_.has_unread_body() || ascii_lower(request_.header("expect")) != "100-continue") return read_body();
    out_ = Wire::invitation();
    write({}, [this] { read_body(); });
  }

  void read_body() {
    if (!wire_.has_unread_body()) return answer();
    wire_.read_body(piece_, deadline_after(request_.body.size(), idle_time_),
                    [self = shared_from_this()](Wire::Result result) { self->take_piece(result); });
  }

  void take_piece(Wire::Result result) {
    if (result == Wire::Result::closed) return;
    if (result == Wire::Result::too_large) return refuse(body_too_large(*found_.route));
    if (result == Wire::Result::malformed) return respond(failure(400, wire_.complaint()));
    if (request_.length && *request_.length <= kSmallBody) {
      request_.body.append(piece_);
      return read_body();
    }
    run_on(
        server_.spooling, [this] { return Api::receive(found_, request_, arrival_, piece_); },
        [this](std::optional<Failure> refusal) { refusal ? refuse(*refusal) : read_body(); });
  }

  void answer() {
    std::string().swap(piece_);
    const int password_jobs = found_.route->lane == Route::Lane::passwords ? 1 : 0;
    if (server_.password_jobs + password_jobs > kMostPasswordJobs) return refuse(Failure(429, {"busy.passwords"}));
    server_.password_jobs += password_jobs;
    run_on(
        server_.threads_for(*found_.route, request_), [this] { return server_.api.answer(found_, request_); },
        [this, password_jobs](Answer given) {
          server_.password_jobs -= password_jobs;
          if (const auto* postponement = std::get_if<Postponement>(&given)) return answer_after(postponement->wait);
          if (auto* wanted = std::get_if<Subscription>(&given)) return listen(std::move(*wanted));
          respond(std::get<Response>(std::move(given)));
        });
  }

  // A request that waits holds no thread, and its connection gives way to a new one.
  void answer_after(Clock::duration wait) {
    become_idle();
    timer_.expires_after(wait);
    timer_.async_wait([self = shared_from_this()](boost::system::error_code) {
      if (!std::exchange(self->is_idle_, false)) return;
      self->request_.has_waited = true;
      self->answer();
    });
  }

  void note(int status) {
    const std::string route = found_.route == nullptr ? "none" : found_.route->method + " " + found_.route->path;
    server_.api.metrics().note_request(route, status);
    log::debug(fmt::format("{} /{} {}", request_.method, join(request_.path, "/"), status));
  }

  // Closing a large file takes a while, so another thread does it.
  template <typename Owner>
  void close_elsewhere(Owner owner) {
    asio::post(server_.spooling, [owner = std::move(owner)] {});
  }

  void respond(Response response) {
    note(response.status);
    if (Spool body = std::exchange(request_.body, {}); body.file()) close_elsewhere(std::move(body));
    arrival_ = {};
    response_ = std::move(response);
    length_ = response_.file ? source_of_file(response_.file->get()).size : response_.body.size();
    out_ = Wire::head_of(response_, length_, wire_.is_reusable());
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
    if (wire_.is_reusable()) return read_head();
    wire_.finish_writing();
    began_ = Clock::now();
    become_idle();
    linger();
  }

  // A browser reads no answer until it has sent its whole body, and closing before then would reset the connection.
  void linger() {
    wire_.discard(discarded_, deadline_after(discarded_, kLinger), [self = shared_from_this()](Wire::Result result) {
      if (result == Wire::Result::ok && self->discarded_ <= kMostDiscarded) self->linger();
    });
  }

  void listen(Subscription wanted) {
    if (2 * server_.listeners >= server_.api.options().configuration.number("connections"))
      return respond(failure(503, "too many are listening for events"));
    Response stream{.type = "text/event-stream", .headers = {{"X-Accel-Buffering", "no"}}};
    if (request_.method == "HEAD") return respond(std::move(stream));
    note(200);
    ++server_.listeners;
    subscription_ = std::move(wanted);
    wire_.discard(discarded_, Wire::Deadline::max(), [self = shared_from_this()](Wire::Result) { self->drop(); });
    send_events(Wire::head_of(stream, std::nullopt, false) + "retry: 2000\nevent: hello\ndata: {}\n\n");
  }

  // Writes `out_` and then `body`, which must stay as it is meanwhile.
  void write(std::string_view body, std::function<void()> then) {
    wire_.write(out_, body, Clock::now() + idle_time_ + seconds((out_.size() + body.size()) / kSlowestBytesASecond),
                [self = shared_from_this(), then = std::move(then)](Wire::Result result) {
                  std::string().swap(self->out_);
                  result == Wire::Result::ok ? then() : self->drop();
                });
  }

  Server& server_;
  Wire wire_;
  asio::steady_timer timer_;
  seconds idle_time_;
  std::list<Client*>::iterator place_;
  bool is_idle_ = true;

  Arrival arrival_;
  Request request_;
  Found found_;
  Clock::time_point began_;  // when the client began to send the body, or the bytes that are discarded
  std::uint64_t discarded_ = 0;
  std::string piece_;  // of the request's body, and later of the response's file

  Response response_;
  std::uint64_t length_ = 0;  // of the response's body
  std::string out_;           // the head or the events that are being written

  std::optional<Subscription> subscription_;
  std::string unsent_;  // events that wait for `out_` to be written
};

}  // namespace

void serve(Server& server, asio::ip::tcp::socket socket) {
  std::make_shared<Connection>(server, std::move(socket))->read_head();
}

}  // namespace liga::web
