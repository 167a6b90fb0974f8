#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "liga/model/standing.hpp"

namespace liga::rating {

// For each of some entrants, in their order, the points that it took from its matches against the others.
using PointsBetween = std::function<std::vector<Points>(const std::vector<EntrantId>&)>;

// Sorts a table and fills in its ranks: by points, then points between those level, then score difference. Entrants
// that are still level share a rank, are listed by name, and the ranks that they cover are skipped.
// `between` is asked once for each group that is level on points.
void rank(std::vector<Standing>& rows, const PointsBetween& between);

}  // namespace liga::rating
