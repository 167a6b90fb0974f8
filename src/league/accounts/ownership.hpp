#pragma once

#include "liga/league/accounts/accounts.hpp"

// An account's entrants, one in each league, bear its nickname. Whatever writes here expects a transaction.
namespace liga::league {

// In every league.
std::vector<Entrant> entrants_called(Database& database, std::string_view name);

// Stores an account's changes, and gives its entrants its nickname.
void store_with_entrants(Database& database, const Account& account);

// Makes an entrant the account's, merging it into any that the account has in that league. Throws Refusal as
// merge_entrants() does.
void give_entrant(Database& database, Entrant entrant, const Account& account);

}  // namespace liga::league
