#include "liga/league/standings.hpp"

#include <map>

#include "liga/rating/table.hpp"
#include "liga/store/totals.hpp"

namespace liga::league {

std::vector<Standing> standings(Database& database, LeagueId league, std::optional<SeriesId> series) {
  const store::Transaction snapshot(database, store::Transaction::For::reading);
  const store::TableOf table{league, series};
  std::vector<Standing> rows = store::totals(database, table);

  std::map<std::int64_t, int> on_points;
  for (const Standing& row : rows) ++on_points[row.points];
  std::vector<Standing> level = rows;
  std::erase_if(level, [&](const Standing& row) { return on_points[row.points] == 1; });
  std::map<EntrantId, std::int64_t> between = store::points_between(database, table, level);

  rating::rank(rows, [&](const std::vector<EntrantId>& entrants) {
    std::vector<std::int64_t> points;
    points.reserve(entrants.size());
    for (const EntrantId entrant : entrants) points.push_back(between[entrant]);
    return points;
  });
  return rows;
}

}  // namespace liga::league
