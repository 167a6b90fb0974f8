#pragma once

#include "liga/league/accounts/class_import.hpp"

// The part of an import that makes teams. A pupil's team is made in the list's league. If the list has none, it is made
// in every league that the pupil may enter, and if that league is for other classes, in those that are kept to the
// pupil's own. An empty cell changes nothing.
namespace liga::league {

// Completes a plan whose nicknames are settled. Throws Refusal, naming the row, for a team that has a pupil's nickname.
void plan_teams(Database& database, const ClassList& list, ImportPlan& plan);
// Call it in the import's transaction, once the accounts are stored. A team whose members all move to a new name is
// renamed, and so keeps its programs and results.
void store_teams(Database& database, const ImportPlan& plan);

}  // namespace liga::league
