#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/model/ids.hpp"
#include "liga/model/series.hpp"
#include "liga/model/settings.hpp"
#include "liga/store/database.hpp"

namespace liga::store {

// Gives it its id and the next number.
void add_series(Database& database, Series& series);
// Its status, plan, note and end, and whether it counts while incomplete.
void update_series(Database& database, const Series& series);
Series series(Database& database, SeriesId id);
// In order of number.
std::vector<Series> series_of(Database& database, LeagueId league, Series::Kind kind);
// Of every league and kind, oldest first.
std::vector<Series> open_series(Database& database);
// Those whose fixtures set aside still wait for the organiser to retry them, or to accept or annul the round.
std::vector<Series> series_with_fixtures_set_aside(Database& database);
SubmissionId newest_submission(Database& database);

// An entrant in a round.
struct RoundEntry {
  EntrantId entrant{};
  SubmissionId submission{};
  std::int64_t place = 0;  // in the order from which the first stage was drawn
  std::optional<std::int64_t> bye_points;
};

// Adds or replaces.
void put_entry(Database& database, SeriesId round, const RoundEntry& entry);
// In order of place.
std::vector<RoundEntry> entries(Database& database, SeriesId round);

}  // namespace liga::store
