#pragma once

#include "liga/league/leagues/permissions.hpp"
#include "liga/league/submissions/submissions.hpp"

namespace liga::league {

// Queues a fixture that counts in no table. `opponent` is an entrant's name or house:NAME.
FixtureId queue_practice(Database& database, SubmissionId own, std::string_view opponent);

// Queues practice for a contestant, and returns the fixture's number. It plays their current submission unless `own`
// names another. Throws QuotaExceeded or Forbidden.
std::int64_t ask_for_practice(Database& database, const Account& account, const League& league,
                              std::optional<SubmissionId> own, std::string_view opponent);

// Returns how many of the entrant's practice fixtures have not yet been played.
std::int64_t practice_waiting(Database& database, const Entrant& entrant);

}  // namespace liga::league
