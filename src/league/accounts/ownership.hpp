#pragma once
#include "liga/league/leagues/leagues.hpp"
#include "liga/model/account.hpp"

// An account has at most one entrant in each league, which bears its nickname. Call these inside a transaction.
namespace liga::league {

// Stores an account's changes, and gives its entrants its nickname.
void store_with_entrants(Database& database, const Account& account);

// Makes an entrant the account's, merging it into any that the account has in that league. Throws Refusal as
// merge_entrants() does.
void give_entrant(Database& database, Entrant entrant, const Account& account);

}  // namespace liga::league
