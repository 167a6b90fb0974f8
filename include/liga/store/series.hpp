#pragma once

#include <optional>
#include <vector>

#include "liga/model/ids.hpp"
#include "liga/model/series.hpp"
#include "liga/store/database.hpp"

namespace liga::store {

// Stores a new series, and sets its id and its number.
void add_series(Database& database, Series& series);
// Stores the fields `status`, `planned`, `note`, `ended_at`, `counts_incomplete` and `chooses`.
void update_series(Database& database, const Series& series);
std::optional<Series> find_series(Database& database, SeriesId id);
Series series(Database& database, SeriesId id);
// Returns a league's series of one kind, in order of number.
std::vector<Series> series_of(Database& database, LeagueId league, Series::Kind kind);
// Returns the waiting and playing series of every league, oldest first.
std::vector<Series> open_series(Database& database);
// Returns the series that have fixtures set aside, and that the organiser has not yet retried, accepted or annulled.
std::vector<Series> series_with_fixtures_set_aside(Database& database);

// An entrant in a round, with the submission that plays for it.
struct RoundEntry {
  EntrantId entrant{};
  SubmissionId submission{};
  std::int64_t place = 0;  // in the order from which the first stage was drawn
  std::optional<std::int64_t> bye_points;
};

// Adds the entry, or replaces the one for the same entrant.
void put_entry(Database& database, SeriesId round, const RoundEntry& entry);
// Returns a round's entries in order of place.
std::vector<RoundEntry> entries(Database& database, SeriesId round);

void delete_entry(Database& database, SeriesId round, EntrantId entrant);

}  // namespace liga::store
