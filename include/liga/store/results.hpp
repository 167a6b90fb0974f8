#pragma once

#include <optional>
#include <vector>

#include "liga/model/totals.hpp"
#include "liga/store/database.hpp"
#include "liga/store/leagues.hpp"

// Reads the fixtures that have been played, for the code that counts them and the code that verifies them.
namespace liga::store {

// A fixture that has been played, with what decides which of its seats count.
struct PlayedFixture {
  struct Seat {
    SeatedEntrant seating;
    Entrant::Status status = Entrant::Status::active;
    bool is_current = false;  // the program that played is its entrant's current one
  };

  FixtureId id{};
  std::int64_t number = 0;
  std::int64_t stage = 0;  // 0 outside a round
  SeatSet counted;         // the seats that the stored totals include
  std::vector<Seat> seats;
};

PlayedFixture played_fixture(Database& database, FixtureId id);
// Returns a series' played fixtures in order of number. If `entrant` is given, it returns only that entrant's.
std::vector<FixtureId> played_in(Database& database, SeriesId series, std::optional<EntrantId> entrant = std::nullopt);
// Throws DamagedData if a leg lacks a result, or has one for an entrant that did not sit there.
FixtureResults results_of(Database& database, const PlayedFixture& fixture);

}  // namespace liga::store
