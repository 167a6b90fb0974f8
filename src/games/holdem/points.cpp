#include <algorithm>
#include <cmath>
#include <tuple>

#include "holdem/dealer.hpp"

namespace liga::games::holdem {
namespace {

// Returns the points for a place, counted from 0. Seats that tie all have the middle of the places that they cover.
Points points_for(double place, const Terms& terms) {
  constexpr Points kFirst = 8;
  constexpr Points kLast = 1;
  if (terms.scoring == Scoring::top) return kFirst - place;
  // Rounding to a half away from the middle keeps the mean of every table the same.
  const auto steps = static_cast<double>(terms.seats - 1);
  const double halves_above_middle = (kFirst - kLast) * (steps - 2 * place) / steps;
  return (kFirst + kLast + std::round(halves_above_middle)) / 2;
}

}  // namespace

// Seats rank by the hands that they lasted, and then by their chips. If no hand was dealt, those that registered lead.
MatchOutcome HoldemDealer::outcome() const {
  std::vector<std::tuple<int, bool, Chips>> merits;
  for (const Participant& each : participants_)
    merits.emplace_back(each.hands, deals_ == 0 && each.is_online, each.stack + each.reserve);
  MatchOutcome outcome{deals_};
  for (std::size_t seat = 0; seat < terms_.seats; ++seat) {
    const auto above = std::ranges::count_if(merits, [&](const auto& other) { return other > merits[seat]; });
    const auto level = std::ranges::count(merits, merits[seat]) - 1;
    const Finish finish = above > 0 ? Finish::loss : level > 0 ? Finish::draw : Finish::win;
    outcome.placings.push_back({wealth(seat), points_for(static_cast<double>(2 * above + level) / 2, terms_), finish,
                                participants_[seat].hands, participants_[seat].strikes});
  }
  return outcome;
}

}  // namespace liga::games::holdem
