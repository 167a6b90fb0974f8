#pragma once

#include <functional>

#include "liga/games/state.hpp"

namespace liga::referee {

// Someone who holds some seats of a match, with no clock. The bots are stopped while either function runs, for as long
// as it likes. Both may throw Interrupted, to leave the table.
class Person {
 public:
  enum class After { move, deal };

  virtual ~Person() = default;

  // One of the person's seats is due. Returns once `state` has accepted an answer for it.
  virtual void answer(games::State& state, games::Seat seat) = 0;
  // Something has happened.
  virtual void watch(const games::State& state, After after) = 0;
};

}  // namespace liga::referee
