#include "match/clock.hpp"

#include <algorithm>
#include <utility>

namespace liga::referee {
namespace {

using std::chrono::duration_cast;
using std::chrono::microseconds;
using std::chrono::milliseconds;
using std::chrono::seconds;

// The core's figures are costly to read and come in steps of 10 ms, so they are read only for a bot that sleeps.
constexpr milliseconds kWorthWatching{1};
constexpr milliseconds kWorthConsulting{10};

// A bot that gives up its processor again and again is always waiting and hardly ever charged. An answer is overlong by
// what it takes beyond a second plus a hundred times its processor time, and a match allows only so much of that.
constexpr seconds kLongAnswer{1};
constexpr int kWorstSlowdown = 100;
constexpr seconds kLeastOverlongLimit{30};
constexpr int kOverlongLimitPerTime = 20;

}  // namespace

Clock::Clock(games::TimeControl control, nanoseconds allowance, UsageSource& source)
    : control_(control), allowance_(allowance + control.allowance), source_(source), told_(control.time) {}

nanoseconds Clock::idle() const {
  // Uncounted waiting is possible only on a busy core. Without the core's figures, all the wall time is charged.
  const nanoseconds proven = core_asked_ && !core_at_first_ ? doubtful_ : std::clamp(core_since_.idle, {}, doubtful_);
  return std::max(certain_ - core_since_.stolen, nanoseconds()) + proven;
}

nanoseconds Clock::charged() const { return std::max(usage_.processor + idle() - allowance_, nanoseconds()); }

nanoseconds Clock::overlong() const {
  if (!due_ || answer_wall_ <= kLongAnswer) return {};
  return std::max(answer_wall_ - kLongAnswer - kWorstSlowdown * (usage_.processor - processor_at_ask_), nanoseconds());
}

bool Clock::stretched() const {
  return stretch_ + overlong() > kLeastOverlongLimit + kOverlongLimitPerTime * control_.time;
}

milliseconds Clock::ask() {
  due_ = true;
  answer_wall_ = {};
  charged_at_ask_ = charged();
  processor_at_ask_ = usage_.processor;
  return told_ = time_left();
}

milliseconds Clock::time_left() const {
  const milliseconds most = control_.per == games::TimeControl::Per::move ? control_.time : told_;
  return std::clamp(duration_cast<milliseconds>(control_.time - spent()), milliseconds(), most);
}

void Clock::ask_afresh(nanoseconds already) {
  ask();
  carried_ = charged_at_ask_ -= already;
  answer_wall_ = already;
}

void Clock::read(nanoseconds length, nanoseconds excused) {
  // The kernel counts a wait only when it ends. If no thread wants to run, every wait so far has been counted, so the
  // threads' state is read before the figures.
  const nanoseconds at_most = usage_.processor + idle() + unexplained_ + length - allowance_ - carried_;
  const bool asleep = due_ && at_most > limit() && !source_.wants_to_run();
  const sandbox::Usage before = std::exchange(usage_, source_.usage());
  if (due_) {
    answer_wall_ += length;
    unexplained_ += length - excused - (usage_.processor - before.processor) - (usage_.waiting - before.waiting);
    gap_ = gap_ || usage_.gaps != before.gaps;
  }
  if (!core_asked_ && unexplained_ + certain_ + doubtful_ > kWorthWatching) {
    core_asked_ = true;
    core_at_first_ = source_.core();
  }
  if (asleep) settle();
}

void Clock::settle() {
  const nanoseconds amount = std::exchange(unexplained_, {});
  const bool gap = std::exchange(gap_, false);
  if (amount <= nanoseconds()) return;
  (gap ? doubtful_ : certain_) += amount;
  unconsulted_ += amount;
  if (unconsulted_ >= kWorthConsulting || out_of_time()) consult_core();
}

void Clock::answered() {
  if (!startup_) {
    startup_ = usage_.processor + idle();
    allowance_ = std::min(allowance_, *startup_);
    if (control_.first == nanoseconds()) slowest_ = charged();
    if (control_.first != nanoseconds()) answer_wall_ = {};
  }
  // A charge that was not read for a while belongs to many answers, so this answer's wall time caps it.
  if (answer_wall_ > slowest_) slowest_ = std::max(slowest_, std::min(charged() - charged_at_ask_, answer_wall_));
  stretch_ += overlong();
  if (control_.per == games::TimeControl::Per::move) carried_ = charged();
  carried_ += control_.increment;
  told_ += control_.increment;
  due_ = false;
  unexplained_ = {};
}

void Clock::consult_core() {
  unconsulted_ = {};
  if (!core_at_first_) return;
  if (const auto now = source_.core())
    core_since_ = {now->idle - core_at_first_->idle, now->stolen - core_at_first_->stolen};
}

ResourceUse Clock::resource_use() {
  if (unconsulted_ > nanoseconds()) consult_core();
  const nanoseconds unanswered = due_ ? charged() - charged_at_ask_ : nanoseconds();
  const auto micro = [](nanoseconds time) { return duration_cast<microseconds>(time); };
  return {.charged = micro(charged()),
          .processor = micro(usage_.processor),
          .idle = micro(idle()),
          .startup = micro(startup_.value_or(usage_.processor + idle())),
          .slowest = micro(std::max(slowest_, unanswered))};
}

}  // namespace liga::referee
