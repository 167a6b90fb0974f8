#pragma once

#include "liga/league/leagues/permissions.hpp"
#include "liga/league/submissions/submissions.hpp"

namespace liga::league {

// Queues a fixture that counts nowhere. `opponent` is an entrant's name or house:NAME.
FixtureId queue_practice(Database& database, SubmissionId own, std::string_view opponent);

// The same for a contestant, within their quotas. It plays their current submission unless `own` names another, and
// gives the fixture's number. Throws TooMany or Forbidden.
std::int64_t ask_for_practice(Database& database, const Account& account, const League& league,
                              std::optional<SubmissionId> own, std::string_view opponent);

// How many practice fixtures the entrant has asked for that are not yet played.
std::int64_t practice_waiting(Database& database, const Entrant& entrant);

}  // namespace liga::league
