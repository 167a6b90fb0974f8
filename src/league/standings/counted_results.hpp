#pragma once

#include "liga/league/leagues/leagues.hpp"
#include "liga/store/results.hpp"

// Decides which results count, and keeps the stored sums in step with that. Call these inside a transaction.
namespace liga::league {

// The seats of a played fixture that count in its series' table. A fixture counts only if two of its seats do.
//
//   In a round, every seat counts but those of disqualified entrants.
//   On the ladder, the seats of active entrants count, and only while every program in the fixture is still current.
//   On a ladder that chooses, every seat whose program is current counts, unless its entrant is disqualified.
//   In practice, none does.
SeatSet seats_that_count(const Series& series, const store::PlayedFixture& fixture);

// Adds a fixture that has just been stored to the sums.
void count_fixture(Database& database, const Series& series, FixtureId fixture);
// Gives each entrant of a stage that has just been stored its row in the sums, with the points for a bye.
void count_stage(Database& database, const Series& round, const Stage& stage);
// Brings a series' sums into line after an entrant's status or current program has changed.
void recount_entrant(Database& database, const Series& series, EntrantId entrant);
// Rebuilds a series' sums from its stages and results.
void recount_series(Database& database, const Series& series);

}  // namespace liga::league
