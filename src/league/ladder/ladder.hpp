#pragma once

#include "liga/league/leagues/leagues.hpp"

// The ladder holds `ladder_repeat` fixtures for each pair of current programs. Call these inside a transaction.
namespace liga::league {

// After an entrant's current submission or its status has changed. A program that has been current before gets its
// results back, and plays only those that it has not met.
void update_ladder(Database& database, const Entrant& entrant);

// Queues every pair of a ladder that has just been started.
void fill_ladder(Database& database, const League& league);

// Ends a league's ladder or practice and opens another. The old results stay stored, and no longer count.
void start_afresh(Database& database, const League& league, Series::Kind kind);

}  // namespace liga::league
