#include <algorithm>

#include "duel_points.hpp"
#include "septica/dealer.hpp"

namespace liga::games::septica {

int points_in(const Cards& cards) {
  return static_cast<int>(
      std::ranges::count_if(cards, [](Card card) { return rank_of(card) == 10 || rank_of(card) == kAce; }));
}

// Entrants rank by deals won, then by card points, and those that faulted come last. Among four, each entrant gets 2
// points for every entrant below it and 1 for every entrant level with it.
MatchOutcome SepticaDealer::outcome() const {
  const auto merit = [&](std::size_t entrant) { return std::pair(deals_won_[entrant], all_points_[entrant]); };
  if (points_.size() == 2)
    return award_points(finished_,
                        {{merit(0), merit(1)}, forfeited_, {0, match_.deals}, match_.win_points, match_.draw_points});
  std::array<std::optional<decltype(merit(0))>, 4> merits;
  for (std::size_t own = 0; own < merits.size(); ++own) {
    if (!forfeited_[own]) merits[own] = merit(own);
  }
  MatchOutcome outcome{finished_};
  for (const auto& own : merits) {
    const auto below = std::ranges::count_if(merits, [&](const auto& other) { return other < own; });
    const auto level = std::ranges::count(merits, own) - 1;
    const Finish finish = below + level < 3 || !own ? Finish::loss : level > 0 ? Finish::draw : Finish::win;
    outcome.placings.push_back({own ? own->first : 0, static_cast<Points>(2 * below + level), finish});
  }
  return outcome;
}

}  // namespace liga::games::septica
