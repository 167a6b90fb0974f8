#pragma once

#include <algorithm>
#include <compare>
#include <vector>

#include "liga/model/match_record.hpp"

namespace liga::games::judged {

// What an entrant is ranked by. One with a fault is below all without, whatever the judge's scores.
struct Merit {
  bool is_faultless = true;
  Score score{};

  auto operator<=>(const Merit&) const = default;
};

// Gives each entrant 2 points for every entrant below it, and 1 for every entrant level with it. An entrant with a
// fault gets none. An entrant that plays with no rival gets 2 for finishing.
inline std::vector<Placing> placings_for(const std::vector<Merit>& merits) {
  std::vector<Placing> placings;
  for (const Merit& own : merits) {
    Placing& placing = placings.emplace_back(Placing{own.score});
    if (!own.is_faultless) continue;
    const auto below = std::ranges::count_if(merits, [&](const Merit& other) { return other < own; });
    const auto level = std::ranges::count(merits, own) - 1;
    placing.points = merits.size() == 1 ? 2 : static_cast<Points>(2 * below + level);
    placing.finish = below + level + 1 < std::ssize(merits) ? Finish::loss : level > 0 ? Finish::draw : Finish::win;
  }
  return placings;
}

}  // namespace liga::games::judged
