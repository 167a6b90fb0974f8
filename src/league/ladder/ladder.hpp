#pragma once

#include "liga/league/leagues/leagues.hpp"

// A small ladder holds `ladder_repeat` fixtures for each pair of current programs, and any other chooses its fixtures.
// Call these inside a transaction.
namespace liga::league {

// Updates the ladder after an entrant's current submission or status has changed. A program that has been current
// before gets its results back, and plays only the programs that it has not met.
void update_ladder(Database& database, const Entrant& entrant);

// Replaces a ladder's unplayed fixtures with those that the league's settings now call for.
void fill_ladder(Database& database, const League& league);

// Ends a league's ladder or practice and opens another. The old results stay stored, and no longer count.
void restart_series(Database& database, const League& league, Series::Kind kind);

// Restarts both, as a change of the rules must, and queues the new ladder.
void restart_ladder_and_practice(Database& database, const League& league);

}  // namespace liga::league
