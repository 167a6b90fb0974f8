#include "liga/rating/table.hpp"

#include <algorithm>
#include <span>

#include "liga/core/assert.hpp"
#include "liga/core/names.hpp"

namespace liga::rating {
namespace {

// The figures that rank a row, where more is better. The points between tied entrants decide after `first`.
struct SortKey {
  std::pair<double, std::int64_t> first;
  double last = 0;
};
using SortKeyOf = std::function<SortKey(const Standing&)>;

double per_match(double sum, const Standing& row) {
  return row.matches == 0 ? 0 : sum / static_cast<double>(row.matches);
}

void rank_tied(std::span<Standing> level, std::int64_t first_rank, const PointsBetween& between,
               const SortKeyOf& sort_key) {
  std::map<EntrantId, Points> head_to_head;
  if (level.size() > 1) {
    std::vector<EntrantId> entrants;
    for (const Standing& row : level) entrants.push_back(row.entrant);
    const std::vector<Points> points = between(entrants);
    LIGA_ASSERT(points.size() == entrants.size());
    for (std::size_t i = 0; i < entrants.size(); ++i) head_to_head[entrants[i]] = points[i];
  }
  const auto tie_break = [&](const Standing& row) {
    return std::pair(-head_to_head[row.entrant], -sort_key(row).last);
  };
  std::map<EntrantId, std::string> names;
  for (const Standing& row : level) names[row.entrant] = name_key(row.name);
  std::ranges::sort(level, {}, [&](const Standing& row) { return std::pair(tie_break(row), names[row.entrant]); });
  for (std::size_t i = 0; i < level.size(); ++i) {
    const bool shared = i > 0 && tie_break(level[i]) == tie_break(level[i - 1]);
    level[i].rank = shared ? level[i - 1].rank : first_rank + static_cast<std::int64_t>(i);
  }
}

void rank_by(std::vector<Standing>& rows, const PointsBetween& between, const SortKeyOf& sort_key) {
  std::ranges::sort(rows, std::greater(), [&](const Standing& row) { return sort_key(row).first; });
  for (auto first = rows.begin(); first != rows.end();) {
    const auto level = sort_key(*first).first;
    const auto last =
        std::find_if(first, rows.end(), [&](const Standing& row) { return sort_key(row).first != level; });
    rank_tied({first, last}, first - rows.begin() + 1, between, sort_key);
    first = last;
  }
}

}  // namespace

void rank(std::vector<Standing>& rows, const PointsBetween& between,
          const std::map<EntrantId, std::int64_t>& outlasted) {
  rank_by(rows, between, [&](const Standing& row) {
    const auto found = outlasted.find(row.entrant);
    return SortKey{{row.points, found == outlasted.end() ? 0 : found->second}, row.difference.value()};
  });
}

void rank_by_average(std::vector<Standing>& rows, const PointsBetween& between) {
  rank_by(rows, between, [](const Standing& row) {
    return SortKey{{points_per_match(row), 0}, per_match(row.difference.value(), row)};
  });
}

double points_per_match(const Standing& row) { return per_match(row.points, row); }

}  // namespace liga::rating
