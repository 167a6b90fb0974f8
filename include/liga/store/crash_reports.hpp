#pragma once

#include <optional>
#include <vector>

#include "liga/core/message.hpp"
#include "liga/model/ids.hpp"
#include "liga/store/database.hpp"

// Stores the requests to find where a bot crashed, and what was found.
namespace liga::store {

struct CrashReport {
  MatchId match{};
  std::size_t place = 0;
  Time asked_at;
  std::optional<std::vector<Message>> explanation{};  // absent until the bot has been run again
};

// Adds the report, or replaces the one for the same bot in the same match.
void put_crash_report(Database& database, const CrashReport& report);
std::optional<CrashReport> find_crash_report(Database& database, MatchId match, std::size_t place);
// Returns the request that has waited longest.
std::optional<CrashReport> next_crash_report(Database& database);
// Returns whether a request about any of the entrant's crashes is waiting.
bool awaits_crash_report(Database& database, EntrantId entrant);

}  // namespace liga::store
