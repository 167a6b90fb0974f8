#pragma once

#include "liga/league/leagues/leagues.hpp"

// Putting right an entrant that should not have been made.
namespace liga::league {

// Gives `into`, which is in the same league, the submissions and results of `from`. The newer of their current programs
// becomes current. `from` is then deleted, unless both played in one round: nobody may have two rows there, so `from`
// keeps that round's results, withdrawn and under a name that says nothing.
//
// Throws Refusal while `from` is in an open round, or if only one of the two is disqualified.
void merge_entrants(Database& database, EntrantId from, EntrantId into);

// Deletes an entrant that has no account and has had nothing but refusals, and says whether it did.
bool remove_if_unused(Database& database, EntrantId entrant);

// Withdraws, disqualifies or reinstates it, and brings the tables into line.
void set_status(Database& database, EntrantId entrant, Entrant::Status status);

}  // namespace liga::league
