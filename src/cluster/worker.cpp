#include "liga/cluster/worker.hpp"

#include <algorithm>

#include "liga/core/log.hpp"
#include "liga/core/signals.hpp"
#include "liga/sandbox/host_check.hpp"
#include "worker_session.hpp"

namespace liga::cluster {
namespace {

using std::chrono::milliseconds;
using Steady = std::chrono::steady_clock;

constexpr milliseconds kWorkerTick{100};
constexpr milliseconds kPullLasts{1000};

void expect_sandbox() {
  for (const sandbox::HostFinding& finding : sandbox::examine_host()) {
    if (finding.state == sandbox::HostFinding::State::missing)
      throw LastingHostError(Message{"nats.no_sandbox", {{"check", finding.name}, {"detail", finding.detail}}});
  }
}

// Retries until the server answers. Returns null if a signal comes first.
std::unique_ptr<NatsConnection> await_server(const WorkerOptions& options) {
  for (bool has_said = false; interruption() == 0; std::this_thread::sleep_for(5 * kWorkerTick)) {
    try {
      return std::make_unique<NatsConnection>(options.server, "liga worker " + options.name);
    } catch (const LastingHostError&) {
      throw;
    } catch (const HostError& error) {
      if (!std::exchange(has_said, true)) log::warning(std::string(error.what()) + "; waiting for it");
    }
  }
  return nullptr;
}

// Keeps in touch with whichever daemon there is, and asks for work while there is room.
class Worker {
 public:
  Worker(const WorkerOptions& options, NatsConnection& nats)
      : options_(options),
        nats_(nats),
        hello_{new_id(), options.name, MachineInfo::of_this_machine(options.protection),
               static_cast<std::int64_t>(options.slots)} {
    nats.subscribe(inbox("welcome"), tasks_,
                   [this](const NatsMessage& message) { on_welcome(read_welcome(message.body)); });
    nats.subscribe(inbox("work"), tasks_, [this](const NatsMessage& message) { take(message); });
    nats.subscribe(kHelloRequestSubject, tasks_, [this](const NatsMessage&) { next_heartbeat_ = {}; });
  }

  void run() {
    for (; interruption() == 0; tasks_->run(kWorkerTick)) {
      // A worker that has spoiled a fixture may have been set aside, so it asks the daemon at once.
      if ((session_ && session_->collect()) || Steady::now() >= next_heartbeat_) send_heartbeat();
      if (session_ && session_->has_room()) pull();
    }
    nats_.unsubscribe_all();
    tasks_->run({});
    session_.reset();
    hello_.slots = 0;
    nats_.publish(kHelloSubject, encode(hello_), inbox("welcome"));
  }

 private:
  [[nodiscard]] std::string inbox(const char* name) const { return "_INBOX." + hello_.id + '.' + name; }

  void send_heartbeat() {
    nats_.expect_open();
    if (session_) {
      session_->keep_alive();
      hello_.daemon = session_->daemon();
      hello_.held_tickets = session_->held_tickets();
    }
    nats_.publish(kHelloSubject, encode(hello_), inbox("welcome"));
    next_heartbeat_ = Steady::now() + kHeartbeat;
    if (++unanswered_ == kGoneAfter / kHeartbeat)
      log::warning((nats_.is_up() ? "no daemon answers at " : "no server answers at ") + options_.server.url +
                   "; waiting for one");
  }

  void on_welcome(Welcome welcome) {
    if (std::exchange(unanswered_, 0) >= kGoneAfter / kHeartbeat || welcome.daemon != welcome_.daemon)
      log::info("in touch with the daemon");
    if (welcome.set_aside != welcome_.set_aside)
      log::warning(welcome.set_aside.empty() ? "the daemon gives this worker work again"
                                             : "the daemon has set this worker aside: " + welcome.set_aside);
    if (!session_ || welcome.daemon != session_->daemon()) {
      session_.reset();
      const referee::PlayResources resources{options_.games, programs_, options_.protection};
      session_ = std::make_shared<WorkerSession>(resources, options_.slots, options_.cache_bytes, nats_, *tasks_,
                                                 hello_.id, welcome.daemon);
    }
    if (welcome.consumers != welcome_.consumers) pulls_.clear();
    welcome_ = std::move(welcome);
  }

  // Keeps one request open with each consumer. If several answer for the last free slot, the first answer is played, so
  // the queue that was served last is asked last.
  void pull() {
    std::vector<std::pair<std::string, std::string>> consumers(welcome_.consumers.begin(), welcome_.consumers.end());
    std::ranges::rotate(consumers,
                        std::ranges::find_if(consumers, [&](const auto& each) { return each.first > served_; }));
    for (const auto& [subject, consumer] : consumers) {
      if (Steady::now() < pulls_[subject]) continue;
      nats_.pull(consumer, inbox("work"), kPullLasts);
      pulls_[subject] = Steady::now() + kPullLasts;
    }
  }

  void take(const NatsMessage& message) {
    pulls_.erase(message.subject);
    Assignment assignment = read_assignment(message.body);
    if (!session_ || assignment.daemon != session_->daemon()) return;
    if (session_->has_room()) served_ = message.subject;
    session_->take(std::move(assignment), message.reply_to);
  }

  const WorkerOptions& options_;
  NatsConnection& nats_;
  Hello hello_;
  Welcome welcome_;
  Steady::time_point next_heartbeat_;
  std::int64_t unanswered_ = 0;
  std::map<std::string, Steady::time_point> pulls_;  // when the request for each subject runs out
  std::string served_;
  const referee::ProgramCache programs_{cache_folder() / "worker"};
  const std::shared_ptr<TaskQueue> tasks_ = std::make_shared<TaskQueue>();
  std::shared_ptr<WorkerSession> session_;
};

}  // namespace

void work_for_daemon(const WorkerOptions& options) {
  if (options.protection == sandbox::Protection::on) expect_sandbox();
  if (const std::unique_ptr<NatsConnection> nats = await_server(options)) Worker(options, *nats).run();
}

}  // namespace liga::cluster
