#pragma once

#include "liga/games/state.hpp"

namespace liga::referee {

// A person who plays some seats of a match, with no clock. Referee::play_with() borrows the person and calls it on the
// playing thread. The bots are stopped during each call, however long it takes. A call may throw Interrupted to quit.
class HumanPlayer {
 public:
  enum class After { move, deal };

  virtual ~HumanPlayer() = default;

  // Is called when `seat` is due, and must return only once `state` has accepted an answer for that seat.
  virtual void answer(games::State& state, games::Seat seat) = 0;
  // Shows the person the state after a move or after the end of a deal.
  virtual void watch(const games::State& state, After after) = 0;
};

}  // namespace liga::referee
