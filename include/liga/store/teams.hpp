#pragma once

#include <optional>
#include <vector>

#include "liga/model/ids.hpp"
#include "liga/store/database.hpp"

// Stores who is, was, or is invited to be in each team.
namespace liga::store {

struct Membership {
  EntrantId team{};
  AccountId account{};
  Time joined_at;
  std::optional<Time> left_at{};
  bool withdrew_own = false;  // joining withdrew the account's own entrant, so leaving brings that back
};

void add_membership(Database& database, const Membership& membership);
// Ends the account's present membership of the team, and returns its `withdrew_own`.
bool end_membership(Database& database, EntrantId team, AccountId account);
void set_withdrew_own(Database& database, EntrantId team, AccountId account);
// Returns the present and the past memberships of an account in one league, oldest first.
std::vector<Membership> memberships_of(Database& database, AccountId account, LeagueId league);
// Returns the teams of which nobody but this account has ever been a member.
std::vector<EntrantId> teams_only_of(Database& database, AccountId account);
// Gives `into` the memberships of `from`, and the submissions and history entries that name `from`.
void reassign_account_rows(Database& database, AccountId from, AccountId into);

void put_invitation(Database& database, EntrantId team, AccountId account);
// Returns whether there was such an invitation.
bool delete_invitation(Database& database, EntrantId team, AccountId account);
std::vector<AccountId> invited_to(Database& database, EntrantId team);
std::vector<EntrantId> teams_inviting(Database& database, AccountId account, LeagueId league);

}  // namespace liga::store
