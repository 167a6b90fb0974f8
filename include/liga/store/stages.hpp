#pragma once

#include <vector>

#include "liga/model/totals.hpp"
#include "liga/store/database.hpp"

namespace liga::store {

// Every submission in the stage must be one of the round's entries. A stage that has been stored cannot be changed.
void add_stage(Database& database, SeriesId round, const Stage& stage);
// Returns a round's stages in order. A round has none until it starts to play. Throws DamagedData.
std::vector<Stage> stages(Database& database, SeriesId round);
// Returns the number of the last fixture whose seats have been drawn, or 0.
std::int64_t last_fixture_drawn(Database& database, SeriesId round);

void add_cup_decision(Database& database, SeriesId round, const CupDecision& decision);
// Returns them in the order in which they were added.
std::vector<CupDecision> cup_decisions(Database& database, SeriesId round);

}  // namespace liga::store
