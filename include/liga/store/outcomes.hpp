#pragma once

#include <functional>
#include <map>
#include <vector>

#include "liga/store/totals.hpp"

// What ratings are worked out from.
namespace liga::store {

// Counted fixtures of the same submissions that all ended the same way. Both lists go by place.
struct Outcome {
  std::vector<SubmissionId> submissions;
  std::vector<std::int64_t> halves;
  std::int64_t legs = 0;
  std::int64_t fixtures = 0;
};

// The newest series first.
void for_each_outcome(Database& database, const TableOf& table, const std::function<void(const Outcome&)>& visit);

// For each admitted submission of a league, its entrant's first of the same program. Those are one version.
std::map<SubmissionId, SubmissionId> versions(Database& database, LeagueId league);

// What each entrant played last in a table, or else has in play now.
std::map<EntrantId, SubmissionId> newest_in(Database& database, const TableOf& table);

}  // namespace liga::store
