#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "liga/model/ids.hpp"
#include "liga/model/record.hpp"
#include "liga/store/database.hpp"

// A round's fixture gets its row when it has been played or set aside. Any other gets it when it is queued.
namespace liga::store {

struct Seating {
  EntrantId entrant{};
  SubmissionId submission{};
};

// A fixture that is yet to be played.
struct Booking {
  std::optional<FixtureId> id;
  SeriesId series{};
  std::int64_t number = 0;
  Key key;
  std::vector<Seating> seats;
};

// With the series' next number and a fresh key. The queue charges it to `owner`.
FixtureId queue_fixture(Database& database, SeriesId series, EntrantId owner, const std::vector<Seating>& seats);
std::int64_t number_in_series(Database& database, FixtureId fixture);

// These two do nothing if the fixture is no longer wanted: it has been dropped, or its series is closed.
void store_record(Database& database, const Booking& booking, const Record& record);
void set_aside(Database& database, const Booking& booking, std::string_view reason);

struct SetAside {
  SeriesId series{};
  std::int64_t number = 0;
  std::string reason;
};
std::vector<SetAside> fixtures_set_aside(Database& database, LeagueId league);
// Makes a series' fixtures that were set aside due again.
void retry_fixtures(Database& database, SeriesId series);

// The first `most` numbers, from `first` on, that have a row.
std::vector<std::int64_t> numbers_taken(Database& database, SeriesId round, std::int64_t first, std::int64_t most);

std::vector<EntrantId> owners_waiting(Database& database);
// An owner's oldest in one series, leaving out those whose submissions are still being checked.
std::vector<Booking> fixtures_waiting(Database& database, EntrantId owner, SeriesId series, std::int64_t most);
std::int64_t count_waiting(Database& database, EntrantId owner, SeriesId series);
std::int64_t count_queued_since(Database& database, EntrantId owner, SeriesId series, Time since);
void drop_waiting(Database& database, SeriesId series);
// Those that wait for a submission which will never play.
void drop_waiting_for(Database& database, SubmissionId submission);

// Drops the ladder's unplayed fixtures in which this entrant meets a program that is no longer current, or is one.
void drop_superseded(Database& database, SeriesId ladder, EntrantId entrant);
// One item for each fixture of the ladder, played or not, between this entrant's current program and another's.
std::vector<EntrantId> current_opponents(Database& database, SeriesId ladder, EntrantId entrant);
// The same as whole tables, in order of place.
std::vector<std::vector<EntrantId>> current_tables(Database& database, SeriesId ladder, EntrantId entrant);

// What each entrant took from a round's fixtures with these numbers.
struct Haul {
  Points points = 0;
  std::int64_t survived = 0;
  std::int64_t score = 0;
};
std::map<EntrantId, Haul> hauls(Database& database, SeriesId round, std::int64_t first, std::int64_t last);

}  // namespace liga::store
