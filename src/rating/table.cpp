#include "liga/rating/table.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

#include "liga/core/error.hpp"
#include "liga/core/text.hpp"

namespace liga::rating {
namespace {

void rank_level(std::span<Standing> level, std::int64_t first_rank, const PointsBetween& between) {
  std::map<EntrantId, Points> head_to_head;
  if (level.size() > 1) {
    std::vector<EntrantId> entrants;
    for (const Standing& row : level) entrants.push_back(row.entrant);
    const std::vector<Points> points = between(entrants);
    LIGA_ASSERT(points.size() == entrants.size());
    for (std::size_t i = 0; i < entrants.size(); ++i) head_to_head[entrants[i]] = points[i];
  }
  const auto merit = [&](const Standing& row) { return std::pair(-head_to_head[row.entrant], -row.difference); };
  std::ranges::sort(level, {}, [&](const Standing& row) { return std::pair(merit(row), name_key(row.name)); });
  for (std::size_t i = 0; i < level.size(); ++i) {
    const bool shared = i > 0 && merit(level[i]) == merit(level[i - 1]);
    level[i].rank = shared ? level[i - 1].rank : first_rank + static_cast<std::int64_t>(i);
  }
}

}  // namespace

void rank(std::vector<Standing>& rows, const PointsBetween& between) {
  std::ranges::sort(rows, std::greater(), &Standing::points);
  for (auto first = rows.begin(); first != rows.end();) {
    const auto last = std::find_if(first, rows.end(), [&](const Standing& row) { return row.points != first->points; });
    rank_level({first, last}, first - rows.begin() + 1, between);
    first = last;
  }
}

}  // namespace liga::rating
