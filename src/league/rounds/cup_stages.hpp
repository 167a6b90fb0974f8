#pragma once

#include <vector>

#include "liga/league/leagues/leagues.hpp"
#include "liga/model/totals.hpp"

// The steps of a round that only a cup has. round_lifecycle.cpp calls them inside its transaction.
namespace liga::league {

// Leaves only the best of the season in a cup. The ladder orders those whom the season has level, and a lot those who
// are still level.
void seed_cup(Database& database, const Series& round);

// Stores what the stage that has ended decides, and returns the tables of the next.
std::vector<std::vector<SeatedEntrant>> decide_ties(Database& database, const Series& round);

// Returns how many ties a cup of `entrants` has yet to draw. Replays and a second final are added when they come.
std::int64_t ties_to_come(Database& database, const Series& round, std::int64_t entrants);

}  // namespace liga::league
