#pragma once

#include <atomic>
#include <deque>
#include <vector>

#include "player.hpp"

namespace liga::referee {

// The thread that times a match: its loop, its sandbox, and the kernel's figures for it.
struct Bench {
  Bench(sandbox::Protection protection, const std::atomic<bool>& abandon_flag);

  EventLoop loop;
  sandbox::Sandbox sandbox;
  Descriptor schedstat;
  const std::atomic<bool>& abandoned;
};

// Drives a state to its end between fresh processes. They are all dead when it returns or throws.
class MatchPlay {
 public:
  // One setup for each seat, in order.
  MatchPlay(Bench& bench, games::State& state, const std::vector<Player::Setup>& setups);

  // Gives each seat's effort.
  std::vector<Effort> run();
  std::deque<Player>& players() { return players_; }

 private:
  using Steady = std::chrono::steady_clock;

  void play_turn();
  bool hurry();
  bool decide();
  void step();
  enum class Referee { may_have_slept, was_runnable };
  void read_clocks(nanoseconds length, Referee referee = Referee::may_have_slept);
  void hear_last_words();

  Bench& bench_;
  games::State& state_;
  std::deque<Player> players_;
  Steady::time_point stamp_;
  Steady::time_point read_at_;
  nanoseconds stale_after_{};
  sandbox::ThreadTimes own_;
  std::uint64_t resumed_ = 0;
  std::int64_t careful_turns_ = 0;
  int calm_turns_ = 1;  // before hurry() is tried again; no first answer is instant
  int calm_after_miss_ = 0;
  bool figures_fresh_ = true;
};

}  // namespace liga::referee
