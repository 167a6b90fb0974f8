#pragma once

#include "liga/league/leagues/leagues.hpp"

// The organiser's changes to entrants.
namespace liga::league {

// Returns whether the entrant is what a merge or a deletion has left: results with no account and no source.
bool is_anonymous(Database& database, const Entrant& entrant);

// Withdraws, disqualifies or reinstates an entrant, and updates the standings. An anonymous entrant never plays again:
// reinstating only undoes its disqualification, and throws Refusal if it has none.
void set_status(Database& database, EntrantId entrant, Entrant::Status status);

// Gives `into`, which is in the same league, the submissions and results of `from`. The newer of their current programs
// becomes current. `from` is then deleted, unless both played in one round: nobody may have two rows there, so `from`
// keeps that round's results, withdrawn and under a name that says nothing.
//
// Throws Refusal while `from` is in an open round, or if only one of the two is disqualified.
void merge_entrants(Database& database, EntrantId from, EntrantId into);

// Deletes an entrant that has no account and only refused submissions, and returns whether it did.
bool remove_if_unused(Database& database, EntrantId entrant);

// Returns the team in which the owner of an entrant plays. While there is one, set_status() withdraws the entrant where
// it would make it active, and it comes back when its owner leaves the team.
std::optional<Entrant> team_instead_of(Database& database, const Entrant& entrant);

}  // namespace liga::league
