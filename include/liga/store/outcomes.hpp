#pragma once

#include <functional>
#include <map>
#include <vector>

#include "liga/model/totals.hpp"
#include "liga/store/database.hpp"

// What ratings are worked out from.
namespace liga::store {

// Visits each way in which a series' counted fixtures ended, with the number of fixtures that ended so.
void for_each_outcome(Database& database, SeriesId series,
                      const std::function<void(const FixtureOutcome&, std::int64_t fixtures)>& visit);

// For each admitted submission of a league, its entrant's first of the same program. Those are one version.
std::map<SubmissionId, SubmissionId> versions(Database& database, LeagueId league);

}  // namespace liga::store
