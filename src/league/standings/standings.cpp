#include "liga/league/standings.hpp"

#include <algorithm>
#include <map>

#include "rounds/draw.hpp"
#include "liga/rating/table.hpp"
#include "liga/store/totals.hpp"

namespace liga::league {

namespace {

std::vector<Standing> in_order(std::vector<Standing> rows, const std::vector<EntrantId>& order) {
  std::ranges::sort(rows, {}, [&](const Standing& row) { return std::ranges::find(order, row.entrant); });
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i].rank = static_cast<std::int64_t>(i) + 1;
  return rows;
}

}  // namespace

std::vector<Standing> standings(Database& database, LeagueId league, std::optional<SeriesId> series) {
  const store::Transaction snapshot(database, store::Transaction::For::reading);
  const store::TableOf table{league, series};
  std::vector<Standing> rows = store::totals(database, table);

  if (const auto round = series ? std::optional(store::series(database, *series)) : std::nullopt;
      round && round->kind == Series::Kind::round && round->planned > 0 && pairing_of(*round) == Pairing::groups)
    return in_order(std::move(rows), Draw(database, *round).order_of_merit());

  std::map<Points, int> on_points;
  for (const Standing& row : rows) ++on_points[row.points];
  std::vector<Standing> level = rows;
  std::erase_if(level, [&](const Standing& row) { return on_points[row.points] == 1; });
  std::map<EntrantId, Points> between = store::points_between(database, table, level);

  rating::rank(rows, [&](const std::vector<EntrantId>& entrants) {
    std::vector<Points> points;
    points.reserve(entrants.size());
    for (const EntrantId entrant : entrants) points.push_back(between[entrant]);
    return points;
  });
  return rows;
}

}  // namespace liga::league
