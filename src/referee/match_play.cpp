#include "match_play.hpp"

#include <fcntl.h>
#include <sched.h>

#include <algorithm>

#include "last_words.hpp"
#include "liga/core/signals.hpp"

namespace liga::referee {
namespace {

using std::chrono::microseconds;
using std::chrono::milliseconds;

// A reading costs about as much as a whole deal of instant bots, so it is taken only where it could matter. No sleep
// fits in a short step, as the kernel's timers have 50 microseconds of slack. Short steps add up to a reading only now
// and then, and more often for a bot whose time is nearly out.
constexpr microseconds kShortStep{50};
constexpr microseconds kStaleAfter{2000};
constexpr microseconds kStaleAfterNearTheEnd{250};
constexpr milliseconds kNearTheEnd{50};
// Once the core has been idle, every step gets a reading for a while, so that what was done in the short steps before a
// sleep is not set against it. The while is in proportion to the idleness, so that noise costs little.
constexpr microseconds kIdlePerCarefulTurn{5};
constexpr std::int64_t kMostCarefulTurns = 1000;
// A hurried turn includes the referee's own work since the last, such as dealing a block of cards.
constexpr microseconds kShortTurn{150};
constexpr int kLongestCalm = 1024;

constexpr milliseconds kBetweenLastLooks{2};

}  // namespace

MatchPlay::MatchPlay(SlotContext& slot, games::State& state, const std::vector<Setup>& setups)
    : slot_(slot), state_(state) {
  for (const Setup& setup : setups) players_.emplace_back(slot.loop, slot.sandbox, setup);
  for (Player& player : players_) player.process().tree().await_start();
}

std::vector<SeatResult> MatchPlay::run() {
  self_.restart();
  stale_after_ = kStaleAfter;
  read_at_ = stamp_ = Steady::now();
  while (!state_.over()) play_turn();
  if (!figures_fresh_) read_clocks({});

  std::vector<ResourceUse> efforts;
  for (Player& player : players_) {
    efforts.push_back(player.clock().resource_use());
    player.tell(state_, false);
    player.process().end_input();
  }
  hear_last_words();
  for (Player& player : players_) {
    player.process().stop_listening();
    player.process().tree().kill();
  }
  std::vector<SeatResult> seat_results;
  for (Player& player : players_) {
    BotProcess& process = player.process();
    process.tree().await_death();
    process.read_remains();
    ResourceUse& resource_use = efforts[seat_results.size()];
    resource_use.memory_kib = process.tree().peak_memory_kib();
    seat_results.push_back({resource_use, player.fault(), process.standard_error().text(), player.last_told(),
                            std::move(player.transcript())});
  }
  return seat_results;
}

void MatchPlay::play_turn() {
  if (!figures_fresh_ && (careful_turns_ > 0 || stamp_ - read_at_ > stale_after_)) read_clocks({});
  const games::Seats due = state_.due();
  for (Player& player : players_) player.tell(state_, due[index_of(player.seat())]);
  figures_fresh_ = false;

  if (careful_turns_ > 0 || calm_turns_ > 0 || !hurry()) {
    careful_turns_ -= careful_turns_ > 0 ? 1 : 0;
    calm_turns_ -= calm_turns_ > 0 ? 1 : 0;
    // After the writes, so that no bot pays for the time that they took.
    stamp_ = Steady::now();
    while (!decide()) {
      for (Player& player : players_) player.listen();
      slot_.loop.wait();
      step();
    }
  }
  slot_.has_person ? advance_at_leisure() : state_.advance();
}

void MatchPlay::advance_at_leisure() {
  for (Player& player : players_) player.process().tree().set_stopped(true);
  state_.advance();
  for (Player& player : players_) player.process().tree().set_stopped(false);
  self_.restart();
  read_at_ = stamp_ = Steady::now();
}

// Instant bots are quicker to run than to wait for: give them the core, and read their answers with no event loop.
// The referee is runnable throughout, so none of this time is charged as idle. Each miss puts the next try off longer.
bool MatchPlay::hurry() {
  ::sched_yield();
  const Steady::time_point now = Steady::now();
  const nanoseconds length = now - std::exchange(stamp_, now);
  for (Player& player : players_) player.look_for_answer();
  if (length < kShortTurn) {
    for (Player& player : players_) player.pass(length);
  } else {
    read_clocks(length, Referee::was_runnable);
  }
  const bool complete = decide();
  if (complete && length < kShortTurn) {
    calm_after_miss_ /= 2;
  } else {
    calm_turns_ = std::exchange(calm_after_miss_, std::min(4 * calm_after_miss_ + 1, kLongestCalm));
  }
  return complete;
}

// Says whether the turn is complete.
bool MatchPlay::decide() {
  bool complete = true;
  for (Player& player : players_) {
    player.decide(state_);
    complete = complete && !player.due();
  }
  return complete;
}

void MatchPlay::step() {
  const Steady::time_point now = Steady::now();
  const nanoseconds length = now - std::exchange(stamp_, now);
  if (length < kShortStep && careful_turns_ == 0 && now - read_at_ < 2 * stale_after_) {
    for (Player& player : players_) {
      player.pump();
      player.pass(length);
    }
    figures_fresh_ = false;
    return;
  }
  // Whatever a bot wrote before the stamp must be seen in this step, or it would pay for the referee's lateness.
  slot_.loop.catch_up();
  for (Player& player : players_) player.pump();
  read_clocks(length);
}

void MatchPlay::read_clocks(nanoseconds length, Referee referee) {
  slot_.check_wanted();
  Step step = self_.read(length);
  const nanoseconds waited = step.lateness;
  if (referee == Referee::was_runnable) step.lateness = length;
  nanoseconds bots_ran{};
  for (Player& player : players_) {
    bots_ran -= player.clock().processor();
    player.read(step);
    bots_ran += player.clock().processor();
    if (player.last_told() < kNearTheEnd) stale_after_ = kStaleAfterNearTheEnd;
  }
  const nanoseconds idle = std::min(length, stamp_ - read_at_ - step.ran - std::max(bots_ran, waited));
  if (idle >= kShortStep && referee == Referee::may_have_slept)
    careful_turns_ = std::clamp(idle / kIdlePerCarefulTurn, careful_turns_, kMostCarefulTurns);
  read_at_ = stamp_;
  figures_fresh_ = true;
}

void MatchPlay::hear_last_words() {
  std::vector<std::pair<BotProcess*, LastWords>> speaking;
  for (Player& player : players_) {
    if (!player.fault()) speaking.emplace_back(&player.process(), LastWords(player.process()));
  }
  // Most bots end as soon as they have the core, which is quicker to give them than to wait for in the loop.
  ::sched_yield();
  for (Player& player : players_) player.process().read_errors();
  for (;;) {
    std::erase_if(speaking, [](auto& each) { return !each.second.awaited(); });
    if (speaking.empty()) return;
    for (const auto& each : speaking) each.first->listen(false);
    slot_.loop.wait_at_most(kBetweenLastLooks);
    for (Player& player : players_) player.pump();
  }
}

}  // namespace liga::referee
