#pragma once

#include <vector>

#include "liga/model/milestone.hpp"
#include "liga/store/database.hpp"

// Stores milestones. The attempts at them are comparisons, which insights.hpp stores.
namespace liga::store {

// Returns a league's milestones in the order in which they were added.
std::vector<Milestone> milestones(Database& database, LeagueId league);
MilestoneId add_milestone(Database& database, const Milestone& milestone);
// Stores the name and the need.
void update_milestone(Database& database, const Milestone& milestone);
// Deletes the attempts too.
void delete_milestone(Database& database, MilestoneId id);

}  // namespace liga::store
