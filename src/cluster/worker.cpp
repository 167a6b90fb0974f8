#include "liga/cluster/worker.hpp"

#include <algorithm>

#include "liga/core/log.hpp"
#include "liga/core/signals.hpp"
#include "liga/sandbox/sandbox.hpp"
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
      throw LastingHostError("the sandbox does not work here (" + finding.name + "): " + finding.detail);
  }
}

// Nothing if a signal comes first.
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
        hello_{new_id(), options.name, Traits::of_this_machine(options.protection),
               static_cast<std::int64_t>(options.slots)} {
    nats.subscribe(inbox("welcome"), mailbox_,
                   [this](const NatsMessage& nats_message) { hear(read_welcome(nats_message.body)); });
    nats.subscribe(inbox("work"), mailbox_, [this](const NatsMessage& nats_message) { take(nats_message); });
    nats.subscribe(kRollCall, mailbox_, [this](const NatsMessage&) { next_beat_ = {}; });
  }

  void run() {
    for (; interruption() == 0; mailbox_->run(kWorkerTick)) {
      // After spoiling one it may have been set aside.
      if ((session_ && session_->collect()) || Steady::now() >= next_beat_) beat();
      if (session_ && session_->has_room()) pull();
    }
    nats_.unsubscribe_all();
    mailbox_->run({});
    session_.reset();
    hello_.slots = 0;
    nats_.publish(kHello, encode(hello_), inbox("welcome"));
  }

 private:
  [[nodiscard]] std::string inbox(const char* name) const { return "_INBOX." + hello_.id + '.' + name; }

  void beat() {
    nats_.expect_open();
    if (session_) {
      session_->keep_alive();
      hello_.daemon = session_->daemon();
      hello_.in_hand = session_->in_hand();
    }
    nats_.publish(kHello, encode(hello_), inbox("welcome"));
    next_beat_ = Steady::now() + kHeartbeat;
    if (++unanswered_ == kGoneAfter / kHeartbeat)
      log::warning((nats_.is_up() ? "no daemon answers at " : "no server answers at ") + options_.server.url +
                   "; waiting for one");
  }

  void hear(Welcome welcome) {
    if (std::exchange(unanswered_, 0) >= kGoneAfter / kHeartbeat || welcome.daemon != welcome_.daemon)
      log::info("in touch with the daemon");
    if (welcome.set_aside != welcome_.set_aside)
      log::warning(welcome.set_aside.empty() ? "the daemon gives this worker work again"
                                             : "the daemon has set this worker aside: " + welcome.set_aside);
    if (!session_ || welcome.daemon != session_->daemon()) {
      session_.reset();
      session_ = std::make_shared<WorkerSession>(options_, nats_, programs_, *mailbox_, hello_.id, welcome.daemon);
    }
    if (welcome.consumers != welcome_.consumers) pulls_.clear();
    welcome_ = std::move(welcome);
  }

  // One request stands with each consumer. Should several answer for the last free slot, the first is played, so the
  // queue that was served last is asked last.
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

  void take(const NatsMessage& nats_message) {
    pulls_.erase(nats_message.subject);
    Assignment assignment = read_assignment(nats_message.body);
    if (!session_ || assignment.daemon != session_->daemon()) return;
    if (session_->has_room()) served_ = nats_message.subject;
    session_->take(std::move(assignment.fixture), nats_message.reply_to);
  }

  const WorkerOptions& options_;
  NatsConnection& nats_;
  Hello hello_;
  Welcome welcome_;
  Steady::time_point next_beat_;
  std::int64_t unanswered_ = 0;
  std::map<std::string, Steady::time_point> pulls_;  // when the request for each subject runs out
  std::string served_;
  const referee::ProgramCache programs_{cache_folder() / "worker"};
  const std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
  std::shared_ptr<WorkerSession> session_;
};

}  // namespace

void work_for_daemon(const WorkerOptions& options) {
  if (options.protection == sandbox::Protection::on) expect_sandbox();
  if (const std::unique_ptr<NatsConnection> nats = await_server(options)) Worker(options, *nats).run();
}

}  // namespace liga::cluster
