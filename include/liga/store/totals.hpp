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
std::map<EntrantId, Points> points_between(Database& database, const TableOf& table,
                                           const std::vector<Standing>& level);

// The series that add up to each of these entrants' rows. In a season of best rounds they differ.
using CountedSeries = std::map<EntrantId, std::vector<SeriesId>>;
CountedSeries counted_series(Database& database, const TableOf& table, const std::vector<Standing>& entrants);

// What an entrant took from its counted matches against each opponent.
struct Takings {
  std::int64_t matches = 0;
  Points points = 0;
};
std::map<EntrantId, Takings> takings(Database& database, EntrantId entrant, const std::vector<SeriesId>& series);

// What each of them took from it in the same matches.
std::map<EntrantId, Points> points_given(Database& database, EntrantId entrant, const std::vector<SeriesId>& series);

}  // namespace liga::store
