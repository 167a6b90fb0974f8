#include "blef/state.hpp"
#include "duel_points.hpp"

namespace liga::games::blef {

// The larger stack wins. A seat that faulted scores no chips, and an opponent that did not fault scores them all.
MatchOutcome BlefState::outcome() const {
  const Stacks& stacks = writer_.position().stacks;
  return award_points(writer_.position().deals, {.merits = {{{stacks[0].count, 0}, {stacks[1].count, 0}}},
                                                 .forfeited = forfeited_,
                                                 .scores_after_fault = {0, 2 * terms_.chips.count},
                                                 .win_points = terms_.win_points,
                                                 .draw_points = terms_.draw_points});
}

}  // namespace liga::games::blef
