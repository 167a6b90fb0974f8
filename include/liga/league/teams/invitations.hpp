#pragma once

#include "liga/league/teams/teams.hpp"

// The teams that contestants form themselves, within the league's `team_size`. Each change is made for `account`, and
// throws Forbidden if may_change_teams() is false or the account is out of play.
namespace liga::league {

// Returns whether the league has teams by invitation, is not archived and has not passed its deadline.
bool may_change_teams(const League& league);

// Returns the team that the account is in now.
std::optional<Team> team_of(Database& database, const Account& account, LeagueId league);
std::vector<Team> teams_inviting(Database& database, const Account& account, LeagueId league);

void found_team(Database& database, const Account& account, const League& league, std::string_view name);
void leave_team(Database& database, const Account& account, const League& league);

// An open invitation takes a place in the team. Any member may send or withdraw one.
void invite(Database& database, const Account& account, const League& league, std::string_view nickname);
void withdraw_invitation(Database& database, const Account& account, const League& league, std::string_view nickname);
// Accepting takes the account out of any team that it is in.
void accept_invitation(Database& database, const Account& account, const League& league, std::string_view team);
void decline_invitation(Database& database, const Account& account, const League& league, std::string_view team);

}  // namespace liga::league
