#pragma once

#include <functional>
#include <map>
#include <vector>

#include "liga/model/standing.hpp"

// Ranks the rows of a table. Any thread may call these functions, which pass on whatever `between` throws.
namespace liga::rating {

// Gives the points that each of some entrants took from its matches against the others, in the entrants' order.
using PointsBetween = std::function<std::vector<Points>(const std::vector<EntrantId>&)>;

// Sorts a round's or a season's table and fills in its ranks. Points decide, then `outlasted`, then the points between
// those who are still level, then the score difference. Entrants that are level in all of these share a rank and are
// listed by name, and the ranks that they cover are skipped.
//
// `outlasted` has, for each entrant, how many others it finished above in knock-outs. `between` is called once for each
// group of tied entrants.
void rank(std::vector<Standing>& rows, const PointsBetween& between,
          const std::map<EntrantId, std::int64_t>& outlasted = {});

// Ranks a ladder, on which some have played more than others, so points and difference are averaged over matches.
void rank_by_average(std::vector<Standing>& rows, const PointsBetween& between);

// Gives zero for an entrant that has played nothing.
double points_per_match(const Standing& row);

}  // namespace liga::rating
