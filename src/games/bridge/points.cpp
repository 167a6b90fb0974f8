#include "bridge/dealer.hpp"
#include "duel_points.hpp"

namespace liga::games::bridge {

std::int64_t BridgeDealer::gain() const {
  const int surplus = made_ - contract_.value_or(Contract()).tricks;
  return surplus == 0 ? terms_.exact : surplus > 0 ? -terms_.over * surplus : terms_.under * surplus;
}

// The pair with the higher total wins. A fault scores as though the other pair had met a bid in every deal.
MatchOutcome BridgeDealer::outcome() const {
  return award_points(finished_, {.merits = {{{total_, 0}, {-total_, 0}}},
                                  .forfeited = forfeited_,
                                  .scores_after_fault = {-terms_.exact * match_.deals, terms_.exact * match_.deals},
                                  .win_points = match_.win_points,
                                  .draw_points = match_.draw_points});
}

}  // namespace liga::games::bridge
