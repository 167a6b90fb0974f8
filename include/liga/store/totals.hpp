#pragma once

#include <map>
#include <optional>
#include <vector>

#include "liga/model/standing.hpp"
#include "liga/store/database.hpp"

// The sums behind the tables. A played fixture is counted unless it is practice, has a disqualified entrant, or is the
// ladder's and has a program that is no longer current.
namespace liga::store {

// After a fixture is stored, or after something has changed about an entrant.
void recount(Database& database, FixtureId fixture);
void recount(Database& database, SeriesId series, EntrantId entrant);
// Makes all the sums again from the fixtures, and says whether they were right before.
bool rebuild_totals(Database& database);

// A league's season, or one of its rounds or ladders.
struct TableOf {
  LeagueId league{};
  std::optional<SeriesId> series;
};

// Unranked.
std::vector<Standing> totals(Database& database, const TableOf& table);

// What each entrant in `level` took from its matches against those with the same `Standing::points`.
std::map<EntrantId, std::int64_t> points_between(Database& database, const TableOf& table,
                                                 const std::vector<Standing>& level);

}  // namespace liga::store
