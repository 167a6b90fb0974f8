#pragma once

#include <atomic>
#include <deque>
#include <vector>

#include "player.hpp"

namespace liga::referee {

// Drives a state to its end between fresh processes, over their standard streams. They are all dead when it returns or
// throws.
class MatchPlay {
 public:
  MatchPlay(SlotContext& slot, games::State& state, const std::vector<Setup>& setups);

  std::vector<SeatResult> run();

 private:
  using Steady = std::chrono::steady_clock;

  void play_turn();
  void advance_at_leisure();
  bool hurry();
  bool decide();
  void step();
  enum class Referee { may_have_slept, was_runnable };
  void read_clocks(nanoseconds length, Referee referee = Referee::may_have_slept);
  void hear_last_words();

  SlotContext& slot_;
  games::State& state_;
  std::deque<Player> players_;
  Steady::time_point stamp_;
  Steady::time_point read_at_;
  nanoseconds stale_after_{};
  SelfWatch self_{slot_};
  std::int64_t careful_turns_ = 0;
  int calm_turns_ = 1;  // before hurry() is tried again; no first answer is instant
  int calm_after_miss_ = 0;
  bool figures_fresh_ = true;
};

}  // namespace liga::referee
