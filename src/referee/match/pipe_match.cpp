#include "match/pipe_match.hpp"

#include <sched.h>

#include <algorithm>
#include <deque>

#include "match/exit_grace.hpp"
#include "match/pipe_seat.hpp"

namespace liga::referee {
namespace {

using std::chrono::microseconds;
using std::chrono::milliseconds;

// Reading the clocks costs about as much as a whole deal of instant bots, so it is done only where it could matter. No
// sleep fits in a short step, as the kernel's timers have 50 microseconds of slack. During short steps the clocks are
// read only when their figures are stale, which is sooner for a bot whose time is nearly out.
constexpr microseconds kShortStep{50};
constexpr microseconds kStaleAfter{2000};
constexpr microseconds kStaleAfterNearTheEnd{250};
constexpr milliseconds kNearTheEnd{50};
// After the core has been idle, the clocks are read at every step for some turns, so that work in the short steps
// before a sleep does not hide the sleep. The number of turns grows with the idleness, so that noise costs little.
constexpr microseconds kIdlePerMeasuredTurn{5};
constexpr std::int64_t kMostMeasuredTurns = 1000;
// A quick turn includes the referee's own work since the previous turn, such as dealing a block of cards.
constexpr microseconds kShortTurn{150};
constexpr int kLongestBackoff = 1024;

constexpr milliseconds kBetweenExitChecks{2};

class PipeMatch {
 public:
  PipeMatch(SlotContext& slot, games::State& state, const std::vector<SeatSetup>& setups)
      : slot_(slot), state_(state), has_judge_(std::ranges::any_of(setups, &SeatSetup::has_judge)) {
    for (const SeatSetup& setup : setups) seats_.emplace_back(slot, setup);
    for (PipeSeat& seat : seats_) seat.process().tree().await_start();
  }

  std::vector<SeatResult> run() {
    referee_.restart();
    read_at_ = stamp_ = Steady::now();
    take_fouls();
    while (!state_.over()) play_turn();
    if (!figures_fresh_) read_clocks({});

    begin_deal(kAfterLastDeal);
    std::vector<ResourceUse> uses;
    for (PipeSeat& seat : seats_) {
      uses.push_back(seat.clock().resource_use());
      seat.tell(state_, false);
    }
    await_exits();
    for (PipeSeat& seat : seats_) seat.process().kill();
    std::vector<SeatResult> seat_results;
    for (PipeSeat& seat : seats_) {
      BotProcess& process = seat.process();
      process.tree().await_death();
      process.read_remaining();
      ResourceUse& resource_use = uses[seat_results.size()];
      resource_use.memory_kib = process.tree().peak_memory_kib();
      seat_results.push_back({resource_use, seat.fault(), process.standard_error().text(), seat.last_told(),
                              std::move(seat.transcript()), process.take_passages(seat.seat())});
    }
    return seat_results;
  }

 private:
  using Steady = std::chrono::steady_clock;
  enum class RefereeState { may_have_slept, was_runnable };

  // Whatever is left to read of a bot that has faulted belongs to the deal of its fault.
  void begin_deal(int deal) {
    deal_ = deal;
    for (PipeSeat& seat : seats_) {
      if (!seat.fault()) seat.process().begin_deal(deal);
    }
  }

  void play_turn() {
    if (const int deal = state_.deal(); deal != deal_) begin_deal(deal);
    if (!figures_fresh_ && (measured_turns_ > 0 || stamp_ - read_at_ > stale_after_)) read_clocks({});
    const games::Seats due = state_.due();
    for (PipeSeat& seat : seats_) seat.tell(state_, due[index_of(seat.seat())]);
    figures_fresh_ = false;

    if (measured_turns_ > 0 || turns_until_quick_ > 0 || !try_quick_turn()) {
      measured_turns_ -= measured_turns_ > 0 ? 1 : 0;
      turns_until_quick_ -= turns_until_quick_ > 0 ? 1 : 0;
      // The time is taken after the writes, so that no bot pays for them.
      stamp_ = Steady::now();
      while (!decide()) {
        for (PipeSeat& seat : seats_) seat.listen();
        slot_.loop.wait();
        step();
      }
    }
    has_judge_ ? consult_judge() : advance();
  }

  void advance() { slot_.has_person ? advance_with_bots_stopped() : state_.advance(); }

  // The judge's time is cut out of the stretch that the next reading covers, so that it is nobody's idle time.
  void consult_judge() {
    for (const PipeSeat& seat : seats_) state_.note_status(seat.seat(), seat.status());
    advance();
    take_fouls();
    const Steady::time_point now = Steady::now();
    read_at_ += now - std::exchange(stamp_, now);
  }

  void take_fouls() {
    for (games::LateFault& foul : state_.take_fouls()) {
      const auto seat = std::ranges::find(seats_, foul.seat, &PipeSeat::seat);
      if (seat != seats_.end()) seat->take_foul(std::move(foul.fault));
    }
  }

  void advance_with_bots_stopped() {
    for (PipeSeat& seat : seats_) seat.process().tree().set_stopped(true);
    state_.advance();
    for (PipeSeat& seat : seats_) seat.process().tree().set_stopped(false);
    referee_.restart();
    read_at_ = stamp_ = Steady::now();
  }

  // Yields the core and reads the answers without the event loop, which is faster for instant bots. The referee stays
  // runnable, so none of this time is charged as idle. Each failure postpones the next try for longer.
  bool try_quick_turn() {
    ::sched_yield();
    const Steady::time_point now = Steady::now();
    const nanoseconds length = now - std::exchange(stamp_, now);
    for (PipeSeat& seat : seats_) seat.look_for_answer();
    if (length < kShortTurn) {
      for (PipeSeat& seat : seats_) seat.pass(length);
    } else {
      read_clocks(length, RefereeState::was_runnable);
    }
    const bool complete = decide();
    if (complete && length < kShortTurn) {
      next_backoff_ /= 2;
    } else {
      turns_until_quick_ = std::exchange(next_backoff_, std::min(4 * next_backoff_ + 1, kLongestBackoff));
    }
    return complete;
  }

  // Gives the state every answer and fault that is in, and returns whether the turn is complete.
  bool decide() {
    bool complete = true;
    for (PipeSeat& seat : seats_) {
      seat.decide(state_);
      complete = complete && !seat.due();
    }
    return complete;
  }

  void step() {
    const Steady::time_point now = Steady::now();
    const nanoseconds length = now - std::exchange(stamp_, now);
    if (length < kShortStep && measured_turns_ == 0 && now - read_at_ < 2 * stale_after_) {
      for (PipeSeat& seat : seats_) {
        seat.handle_events();
        seat.pass(length);
      }
      figures_fresh_ = false;
      return;
    }
    // Whatever a bot wrote before the stamp must be seen in this step, or it would pay for the referee's lateness.
    slot_.loop.poll();
    for (PipeSeat& seat : seats_) seat.handle_events();
    read_clocks(length);
  }

  void read_clocks(nanoseconds length, RefereeState referee = RefereeState::may_have_slept) {
    slot_.throw_if_stopped();
    Interval interval = referee_.read(length);
    const nanoseconds waited = interval.lateness;
    if (referee == RefereeState::was_runnable) interval.lateness = length;
    nanoseconds bots_ran{};
    for (PipeSeat& seat : seats_) {
      bots_ran -= seat.clock().processor();
      seat.read(interval);
      bots_ran += seat.clock().processor();
      if (seat.last_told() < kNearTheEnd) stale_after_ = kStaleAfterNearTheEnd;
    }
    const nanoseconds idle = std::min(length, stamp_ - read_at_ - interval.ran - std::max(bots_ran, waited));
    if (idle >= kShortStep && referee == RefereeState::may_have_slept)
      measured_turns_ = std::clamp(idle / kIdlePerMeasuredTurn, measured_turns_, kMostMeasuredTurns);
    read_at_ = stamp_;
    figures_fresh_ = true;
  }

  void await_exits() {
    std::vector<std::pair<BotProcess*, ExitGrace>> running;
    for (PipeSeat& seat : seats_) {
      if (!seat.fault()) running.emplace_back(&seat.process(), ExitGrace(seat.process()));
      seat.process().end_input();
    }
    // Most bots exit as soon as they get the core, and yielding it is quicker than waiting in the loop.
    ::sched_yield();
    for (PipeSeat& seat : seats_) seat.process().read_errors();
    for (;;) {
      std::erase_if(running, [](auto& each) { return !each.second.continues(); });
      if (running.empty()) return;
      for (const auto& each : running) each.first->listen(true);
      slot_.loop.wait_at_most(kBetweenExitChecks);
      for (PipeSeat& seat : seats_) seat.handle_events();
    }
  }

  SlotContext& slot_;
  games::State& state_;
  const bool has_judge_;
  std::deque<PipeSeat> seats_;
  int deal_ = 1;
  Steady::time_point stamp_;
  Steady::time_point read_at_;
  nanoseconds stale_after_ = kStaleAfter;
  RefereeMeter referee_{slot_};
  std::int64_t measured_turns_ = 0;
  int turns_until_quick_ = 1;  // turns before try_quick_turn() is tried again; no first answer is instant
  int next_backoff_ = 0;
  bool figures_fresh_ = true;
};

}  // namespace

std::vector<SeatResult> play_over_pipes(SlotContext& slot, games::State& state, const std::vector<SeatSetup>& setups) {
  return PipeMatch(slot, state, setups).run();
}

}  // namespace liga::referee
