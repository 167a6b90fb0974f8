#include "liga/cluster/worker.hpp"

#include <algorithm>

#include "liga/core/log.hpp"
#include "liga/core/signals.hpp"
#include "liga/sandbox/sandbox.hpp"
#include "shift.hpp"

namespace liga::cluster {
namespace {

using std::chrono::milliseconds;
using Steady = std::chrono::steady_clock;

constexpr milliseconds kWorkerTick{100};
constexpr milliseconds kPullLasts{1000};

void expect_sandbox() {
  for (const sandbox::Finding& finding : sandbox::examine_host()) {
    if (finding.state == sandbox::Finding::State::missing)
      throw HostRefusal("the sandbox does not work here (" + finding.name + "): " + finding.detail);
  }
}

// Nothing if a signal comes first.
std::unique_ptr<Link> await_server(const WorkerOptions& options) {
  for (bool has_said = false; interruption() == 0; std::this_thread::sleep_for(5 * kWorkerTick)) {
    try {
      return std::make_unique<Link>(options.server, "liga worker " + options.name);
    } catch (const HostRefusal&) {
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
  Worker(const WorkerOptions& options, Link& link)
      : options_(options),
        link_(link),
        hello_{new_id(), options.name, Traits::of_this_machine(options.protection),
               static_cast<std::int64_t>(options.slots)} {
    link.subscribe(inbox("welcome"), mailbox_, [this](const Letter& letter) { hear(read_welcome(letter.body)); });
    link.subscribe(inbox("work"), mailbox_, [this](const Letter& letter) { take(letter); });
    link.subscribe(kRollCall, mailbox_, [this](const Letter&) { next_beat_ = {}; });
  }

  void run() {
    for (; interruption() == 0; mailbox_->run(kWorkerTick)) {
      // After spoiling one it may have been set aside.
      if ((shift_ && shift_->collect()) || Steady::now() >= next_beat_) beat();
      if (shift_ && shift_->has_room()) pull();
    }
    link_.unsubscribe_all();
    mailbox_->run({});
    shift_.reset();
    hello_.slots = 0;
    link_.publish(kHello, encode(hello_), inbox("welcome"));
  }

 private:
  [[nodiscard]] std::string inbox(const char* name) const { return "_INBOX." + hello_.id + '.' + name; }

  void beat() {
    link_.expect_open();
    if (shift_) {
      shift_->keep_alive();
      hello_.daemon = shift_->daemon();
      hello_.in_hand = shift_->in_hand();
    }
    link_.publish(kHello, encode(hello_), inbox("welcome"));
    next_beat_ = Steady::now() + kHeartbeat;
    if (++unanswered_ == kGoneAfter / kHeartbeat)
      log::warning((link_.is_up() ? "no daemon answers at " : "no server answers at ") + options_.server.url +
                   "; waiting for one");
  }

  void hear(Welcome welcome) {
    if (std::exchange(unanswered_, 0) >= kGoneAfter / kHeartbeat || welcome.daemon != welcome_.daemon)
      log::info("in touch with the daemon");
    if (welcome.set_aside != welcome_.set_aside)
      log::warning(welcome.set_aside.empty() ? "the daemon gives this worker work again"
                                             : "the daemon has set this worker aside: " + welcome.set_aside);
    if (!shift_ || welcome.daemon != shift_->daemon()) {
      shift_.reset();
      shift_ = std::make_shared<Shift>(options_, link_, programs_, *mailbox_, hello_.id, welcome.daemon);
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
      link_.pull(consumer, inbox("work"), kPullLasts);
      pulls_[subject] = Steady::now() + kPullLasts;
    }
  }

  void take(const Letter& letter) {
    pulls_.erase(letter.subject);
    Assignment assignment = read_assignment(letter.body);
    if (!shift_ || assignment.daemon != shift_->daemon()) return;
    if (shift_->has_room()) served_ = letter.subject;
    shift_->take(std::move(assignment.fixture), letter.reply_to);
  }

  const WorkerOptions& options_;
  Link& link_;
  Hello hello_;
  Welcome welcome_;
  Steady::time_point next_beat_;
  std::int64_t unanswered_ = 0;
  std::map<std::string, Steady::time_point> pulls_;  // when the request for each subject runs out
  std::string served_;
  const referee::ProgramCache programs_{cache_folder() / "worker"};
  const std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
  std::shared_ptr<Shift> shift_;
};

}  // namespace

void work_for_daemon(const WorkerOptions& options) {
  if (options.protection == sandbox::Protection::on) expect_sandbox();
  if (const std::unique_ptr<Link> link = await_server(options)) Worker(options, *link).run();
}

}  // namespace liga::cluster
