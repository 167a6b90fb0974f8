#pragma once

#include <functional>
#include <map>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/model/totals.hpp"
#include "liga/store/database.hpp"

// The running sums from which tables and ratings are read. They only save time: `league` decides what goes into them,
// and can always rebuild them from the stored results.
namespace liga::store {

enum class TotalsChange { add = 1, subtract = -1 };
void change_totals(Database& database, SeriesId series, std::int64_t stage, const FixtureTotals& totals,
                   TotalsChange change);
// Records which of a fixture's seats the sums include.
void set_counted(Database& database, FixtureId fixture, SeatSet counted);
// Adds to one entrant's row, which is made if it is missing. A row keeps the group that it was made with.
void add_to_totals(Database& database, const StageTotals& totals);
// Empties a series' sums, and marks its fixtures as not counted.
void clear_totals(Database& database, SeriesId series);
// Returns a digest of a series' sums, so that they can be compared before and after a rebuild.
Digest digest_of_totals(Database& database, SeriesId series);

// Returns the sums of each entrant in each stage, in order of series.
std::vector<StageTotals> stage_totals(Database& database, const std::vector<SeriesId>& series);
// Returns the points that an entrant took from these opponents in these series.
Points points_against(Database& database, EntrantId entrant, const std::vector<EntrantId>& opponents,
                      const std::vector<SeriesId>& series);
// These two return, by opponent, what the entrant took from that opponent and what that opponent took from it.
std::map<EntrantId, PairTotals> totals_against_each(Database& database, EntrantId entrant,
                                                    const std::vector<SeriesId>& series);
std::map<EntrantId, Points> points_given(Database& database, EntrantId entrant, const std::vector<SeriesId>& series);

// Visits each way in which a series' counted fixtures ended, with the number of fixtures that ended so.
void for_each_outcome(Database& database, SeriesId series,
                      const std::function<void(const FixtureOutcome&, std::int64_t fixtures)>& visit);

// Replaces the league's rows of the view `standings`.
void set_season_rows(Database& database, LeagueId league, const std::vector<Standing>& rows);

}  // namespace liga::store
