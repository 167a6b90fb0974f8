#include "match_play.hpp"

#include <fcntl.h>

#include <algorithm>

#include "liga/core/signals.hpp"

namespace liga::referee {
namespace {

using std::chrono::microseconds;
using std::chrono::milliseconds;

// A reading costs about as much as a whole deal of instant bots, so it is taken only where it could matter. No sleep
// fits in a short step, as the kernel's timers have 50 microseconds of slack; and the time told is in whole
// milliseconds.
constexpr microseconds kShortStep{30};
constexpr microseconds kStaleAfter{500};
// Once a bot has slept, each question starts from fresh figures for a while, so that the quick answers before a slow
// one are not set against its sleep.
constexpr int kCarefulTurns = 1000;
// No step outlasts a tick unless the referee was stopped or the whole machine was.
constexpr milliseconds kStallAfter = EventLoop::kTick + milliseconds(10);
constexpr milliseconds kLastWords{10};

nanoseconds waiting_of(const Descriptor& schedstat) {
  return sandbox::read_thread_times(schedstat).value_or(sandbox::ThreadTimes()).waiting;
}

}  // namespace

Bench::Bench(sandbox::Protection protection, const std::atomic<bool>& abandon_flag)
    : sandbox(protection),
      schedstat(::open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC)),
      abandoned(abandon_flag) {
  if (!schedstat && errno != ENOENT) throw_host_error("read the scheduler's statistics", errno);
}

MatchPlay::MatchPlay(Bench& bench, games::State& state, const std::vector<Player::Setup>& setups)
    : bench_(bench), state_(state) {
  for (const Player::Setup& setup : setups) players_.emplace_back(bench.loop, bench.sandbox, setup);
  for (Player& player : players_) player.process().tree().await_start();
}

std::vector<Effort> MatchPlay::run() {
  own_waiting_ = waiting_of(bench_.schedstat);
  resumed_ = times_resumed();
  read_at_ = stamp_ = Steady::now();
  while (!state_.over()) play_turn();
  if (!figures_fresh_) read_clocks({});

  std::vector<Effort> efforts;
  for (Player& player : players_) {
    efforts.push_back(player.clock().effort());
    player.tell(state_, false);
    if (player.process().standard_error().empty()) player.process().read_remains();
    if (player.process().standard_error().empty()) player.process().tree().kill();
    player.process().end_input();
  }
  hear_last_words();
  for (Player& player : players_) {
    player.process().stop_listening();
    player.process().tree().kill();
  }
  for (std::size_t seat = 0; seat < players_.size(); ++seat) {
    BotProcess& process = players_[seat].process();
    process.tree().await_death();
    process.read_remains();
    efforts[seat].memory_kib = process.tree().peak_memory_kib();
  }
  return efforts;
}

void MatchPlay::play_turn() {
  if (!figures_fresh_ && (careful_turns_ > 0 || stamp_ - read_at_ > kStaleAfter)) read_clocks({});
  careful_turns_ = std::max(careful_turns_ - 1, 0);
  const games::Seats due = state_.due();
  std::size_t seat = 0;
  for (Player& player : players_) player.tell(state_, due[seat++]);
  // After the writes, so that no bot pays for the time that they took.
  stamp_ = Steady::now();
  figures_fresh_ = false;
  while (!decide()) {
    bench_.loop.wait();
    step();
  }
  state_.advance();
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
  if (length < kShortStep && now - read_at_ < 2 * kStaleAfter) {
    for (Player& player : players_) {
      player.pump();
      player.pass(length);
    }
    figures_fresh_ = false;
    return;
  }
  // Whatever a bot wrote before the stamp must be seen in this step, or it would pay for the referee's lateness.
  bench_.loop.catch_up();
  for (Player& player : players_) player.pump();
  read_clocks(length);
}

void MatchPlay::read_clocks(nanoseconds length) {
  if (bench_.abandoned) throw Interrupted();
  throw_if_interrupted();
  const nanoseconds waited_before = std::exchange(own_waiting_, waiting_of(bench_.schedstat));
  Step step{length, own_waiting_ - waited_before};
  if (length > kStaleAfter) {
    const std::uint64_t resumed_before = std::exchange(resumed_, times_resumed());
    step.stalled = resumed_ != resumed_before || length - step.lateness > kStallAfter;
  }
  for (Player& player : players_) {
    player.read(step);
    if (player.clock().take_slept()) careful_turns_ = kCarefulTurns;
  }
  read_at_ = stamp_;
  figures_fresh_ = true;
}

// Only a bot that has used standard error is still alive here.
void MatchPlay::hear_last_words() {
  const auto may_speak = [](Player& player) {
    return !player.fault() && !player.process().standard_error().empty() && !player.process().tree().ending();
  };
  if (std::ranges::none_of(players_, may_speak)) return;
  const auto used = [](Player& player) {
    return player.process().tree().meter().processor() - player.clock().processor();
  };
  const Steady::time_point began = Steady::now();
  for (bool any = true; any;) {
    // On a busy host the grace lasts until the bot has had its share of it, within reason.
    const nanoseconds waited = Steady::now() - began;
    any = false;
    for (Player& player : players_) {
      if (!may_speak(player)) continue;
      const bool starved = waited < 50 * kLastWords && used(player) < kLastWords && player.process().wants_to_run();
      if (waited > kLastWords && !starved) continue;
      player.process().listen(false);
      any = true;
    }
    if (any) bench_.loop.wait_at_most(kLastWords / 4);
    for (Player& player : players_) player.pump();
  }
}

}  // namespace liga::referee
