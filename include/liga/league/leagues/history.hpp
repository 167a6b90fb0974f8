#pragma once

#include <vector>

#include "liga/league/leagues/leagues.hpp"
#include "liga/model/account.hpp"
#include "liga/model/history.hpp"

// The history of who did what. Each function that makes such a change notes it in the same transaction.
namespace liga::league {

// Says who makes the changes that follow on this connection. Until then it is the system's user, at the terminal.
void act_as(Database& database, const std::optional<Account>& account);

// Sets the entry's time, and its actor unless that is Liga itself.
enum class DoneBy { actor, liga };
void note_in_history(Database& database, HistoryEntry entry, DoneBy by = DoneBy::actor);

// Returns the newest `most` entries with ids below `before`, newest first. They are the league's own, and those about
// accounts and the whole site.
std::vector<HistoryEntry> history_of(Database& database, LeagueId league, std::int64_t before, std::int64_t most);
Message who_did(const HistoryEntry& entry);

}  // namespace liga::league
