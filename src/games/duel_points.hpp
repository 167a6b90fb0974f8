#pragma once

#include <array>
#include <utility>

#include "liga/games/state.hpp"

namespace liga::games {

// The end of a match between two entrants, of whom the first has the even seats.
struct Duel {
  // Each entrant's score, and then a number that breaks a tie.
  std::array<std::pair<std::int64_t, std::int64_t>, 2> merits;
  Seats forfeited;
  // The scores that are recorded after a fault: that of an entrant who faulted, then that of one who did not.
  std::array<std::int64_t, 2> scores_after_fault;
  std::int64_t win_points = 0;
  std::int64_t draw_points = 0;
};

// Awards the points. An entrant who faulted loses, and otherwise the greater merit wins.
inline MatchOutcome award_points(int deals, const Duel& duel) {
  const auto placing = [&](std::size_t own) -> Placing {
    const auto win = static_cast<Points>(duel.win_points);
    if ((duel.forfeited & Seats(0b01010101 << own)).any()) return {duel.scores_after_fault[0], 0, Finish::loss};
    if (duel.forfeited.any()) return {duel.scores_after_fault[1], win, Finish::win};
    const std::int64_t score = duel.merits[own].first;
    if (duel.merits[0] == duel.merits[1]) return {score, static_cast<Points>(duel.draw_points), Finish::draw};
    return duel.merits[own] > duel.merits[1 - own] ? Placing{score, win, Finish::win} : Placing{score, 0, Finish::loss};
  };
  return {deals, {placing(0), placing(1)}};
}

}  // namespace liga::games
