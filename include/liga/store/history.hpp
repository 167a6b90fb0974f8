#pragma once

#include <vector>

#include "liga/model/history.hpp"
#include "liga/store/database.hpp"

namespace liga::store {

void add_to_history(Database& database, const HistoryEntry& entry);
// Returns the newest `most` entries with ids below `before`, of the league and of the whole site, newest first.
std::vector<HistoryEntry> history(Database& database, LeagueId league, std::int64_t before, std::int64_t most);

}  // namespace liga::store
