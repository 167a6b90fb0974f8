#pragma once

#include <functional>
#include <map>
#include <vector>

#include "liga/model/standing.hpp"

namespace liga::rating {

// For each of some entrants, in their order, the points that it took from its matches against the others.
using PointsBetween = std::function<std::vector<Points>(const std::vector<EntrantId>&)>;

// Sorts a round's or a season's table and fills in its ranks. Points decide, then `outlasted`, then the points between
// those who are still level, then the score difference. Entrants that are level in all of these share a rank and are
// listed by name, and the ranks that they cover are skipped.
//
// `outlasted` has, for each entrant, how many others it finished above in knock-outs. `between` is asked once for each
// group that it must part.
void rank(std::vector<Standing>& rows, const PointsBetween& between,
          const std::map<EntrantId, std::int64_t>& outlasted = {});

// The same for a ladder, on which some have played more than others: points and difference are taken for each match.
void rank_by_average(std::vector<Standing>& rows, const PointsBetween& between);

// Zero for an entrant that has played nothing.
double points_per_match(const Standing& row);

}  // namespace liga::rating
