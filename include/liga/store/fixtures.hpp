#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/model/ids.hpp"
#include "liga/model/record.hpp"
#include "liga/model/series.hpp"
#include "liga/model/totals.hpp"
#include "liga/store/database.hpp"

// A round's fixture gets its row when it has been played or set aside. Any other gets it when it is queued.
namespace liga::store {

// A fixture that is yet to be played.
struct PendingFixture {
  std::optional<FixtureId> id;
  SeriesId series{};
  std::int64_t number = 0;
  Key key;
  std::vector<Seating> seats;
};

// With the series' next number and a fresh key. The queue charges it to `owner`.
FixtureId queue_fixture(Database& database, SeriesId series, EntrantId owner, const std::vector<Seating>& seats);
std::int64_t number_in_series(Database& database, FixtureId fixture);

// These two do nothing if the fixture is no longer wanted: it has been dropped, or its series is closed. The first
// gives the fixture if it stored it, and leaves the counting to the caller.
std::optional<FixtureId> store_record(Database& database, const PendingFixture& pending, const Record& record);
void set_aside(Database& database, const PendingFixture& pending, std::string_view reason);

std::vector<SetAside> fixtures_set_aside(Database& database, LeagueId league);
// Makes a series' fixtures that were set aside due again.
void retry_fixtures(Database& database, SeriesId series);

// The first `most` numbers, from `first` on, that have a row.
std::vector<std::int64_t> numbers_taken(Database& database, SeriesId round, std::int64_t first, std::int64_t most);

std::vector<EntrantId> owners_waiting(Database& database);
// An owner's oldest in one series, leaving out those whose submissions are still being checked.
std::vector<PendingFixture> fixtures_waiting(Database& database, EntrantId owner, SeriesId series, std::int64_t most);
std::int64_t count_waiting(Database& database, EntrantId owner, SeriesId series);
std::int64_t count_queued_since(Database& database, EntrantId owner, SeriesId series, Time since);
void drop_waiting(Database& database, SeriesId series);
// Those that wait for a submission which will never play.
void drop_waiting_for(Database& database, SubmissionId submission);

// Those of any series at which an entrant sits.
void drop_waiting_with(Database& database, EntrantId entrant);
// Drops the ladder's unplayed fixtures at which this entrant sits, if anyone there has left or has another program now.
void drop_superseded(Database& database, SeriesId ladder, EntrantId entrant);
// For each of the ladder's fixtures, played or not, in which every program is still current: the active entrants at it,
// in order of place. With an entrant, only the fixtures at which it sits.
std::vector<std::vector<EntrantId>> current_tables(Database& database, SeriesId ladder,
                                                   std::optional<EntrantId> entrant);

}  // namespace liga::store
