#pragma once

#include "liga/league/accounts.hpp"
#include "liga/league/matches.hpp"

// Who may read how much of a match's log.
namespace liga::league {

// The place of the account's bot in a match.
std::optional<std::size_t> own_place(Database& database, const Account& account, const Listed& match);
// Whether the reader may see every seat's cards in a match.
bool may_replay(Database& database, const std::optional<Account>& reader, const Listed& match);

// A match's log as JSON Lines: whole, or only the reader's own view while the league keeps it back.
std::string log_for(Database& database, const std::optional<Account>& reader, const StoredMatch& stored);

}  // namespace liga::league
