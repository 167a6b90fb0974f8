#pragma once

#include "liga/league/leagues/leagues.hpp"
#include "liga/rating/lineup_choice.hpp"

namespace liga::league {

// Returns when a field of this size has played enough, under a league's settings.
rating::ChoiceGoal ladder_goal(const Settings& settings, std::int64_t entrants);

// Keeps a ladder that chooses its fixtures supplied: once fewer than half of `wanted` are waiting, it queues those that
// would tell most, up to `wanted`. Returns whether it queued any. Call it inside a transaction, whenever the ladder has
// new results. It fits the ratings, which takes a tenth of a second for hundreds of entrants.
bool queue_chosen_fixtures(Database& database, LeagueId id, std::int64_t wanted);

}  // namespace liga::league
