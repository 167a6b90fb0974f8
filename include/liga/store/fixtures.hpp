#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/model/ids.hpp"
#include "liga/model/match_record.hpp"
#include "liga/model/series.hpp"
#include "liga/model/totals.hpp"
#include "liga/store/database.hpp"

// A round's fixture gets its row when it has been played or set aside. Other fixtures get theirs when they are queued.
namespace liga::store {

// A fixture that is yet to be played.
struct PendingFixture {
  std::optional<FixtureId> id;  // empty for a round's fixture
  SeriesId series{};
  std::int64_t number = 0;
  SecretKey key;
  std::vector<SeatedEntrant> seats;
};

// Queues a fixture with the series' next number and a fresh key. The fair queue charges its time to `owner`.
FixtureId queue_fixture(Database& database, SeriesId series, EntrantId owner, const std::vector<SeatedEntrant>& seats);
std::int64_t number_in_series(Database& database, FixtureId fixture);

// These two do nothing if the fixture has been dropped or its series is closed. store_record() returns the fixture's id
// if it stored the record. The caller adds the results to the totals.
std::optional<FixtureId> store_record(Database& database, const PendingFixture& pending, const FixtureRecord& record);
void set_aside(Database& database, const PendingFixture& pending, std::string_view reason);

std::vector<SetAside> fixtures_set_aside(Database& database, LeagueId league);
// Makes a series' fixtures that were set aside due again.
void retry_fixtures(Database& database, SeriesId series);

// Returns up to `most` of a round's fixture numbers that have a row, from `first` upwards.
std::vector<std::int64_t> numbers_taken(Database& database, SeriesId round, std::int64_t first, std::int64_t most);

// Returns the entrants that own a waiting fixture.
std::vector<EntrantId> owners_waiting(Database& database);
// Returns those whose waiting fixture is one of practice.
std::vector<EntrantId> owners_of_waiting_practice(Database& database);
// Returns an owner's oldest waiting fixtures in a series, leaving out those with a submission that is not admitted.
std::vector<PendingFixture> fixtures_waiting(Database& database, EntrantId owner, SeriesId series, std::int64_t most);
std::int64_t count_waiting(Database& database, EntrantId owner, SeriesId series);
std::int64_t count_queued_since(Database& database, EntrantId owner, SeriesId series, Time since);
// These three delete unplayed fixtures: those of a series, those with a submission, and those at which an entrant sits.
void drop_unplayed_of_series(Database& database, SeriesId series);
void drop_unplayed_of_submission(Database& database, SubmissionId submission);
void drop_unplayed_of_entrant(Database& database, EntrantId entrant);

// Drops the ladder's unplayed fixtures of an entrant, if anyone in them has left or has another program now.
void drop_superseded(Database& database, SeriesId ladder, EntrantId entrant);
// Lists the entrants of each fixture that is waiting or set aside.
std::vector<std::vector<EntrantId>> unplayed_lineups(Database& database, SeriesId series);
// Lists the active entrants, in order of place, of each ladder fixture whose programs are all still current, whether or
// not it has been played. If `entrant` is given, only its fixtures are listed.
std::vector<std::vector<EntrantId>> current_ladder_lineups(Database& database, SeriesId ladder,
                                                           std::optional<EntrantId> entrant);

}  // namespace liga::store
