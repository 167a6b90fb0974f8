#pragma once

#include <map>
#include <string>
#include <vector>

#include "liga/league/leagues/permissions.hpp"
#include "liga/model/json.hpp"

// A team is one entrant of one league, as which several accounts play. An account is in at most one team of a league.
// Nobody has two programs in play: an account's own entrant is withdrawn while it is in a team, and so is a team that
// everyone has left. Both keep their results.
namespace liga::league {

struct Team {
  Entrant entrant;
  std::vector<Account> members{};
  std::vector<Account> invited{};
};

Team team_from(Database& database, Entrant entrant);
// Returns the teams in order of creation.
std::vector<Team> teams_in(Database& database, LeagueId league);
Entrant team_named(Database& database, LeagueId league, std::string_view name);
Json json_of(const Team& team);

// Puts the accounts in the team of that name, taking them out of any other. The team is made if need be, from the
// entrant of that name if it has no account. The league's `team_size` does not bind the organiser.
//
// Throws Refusal for the name of an account, and Forbidden for someone who is no pupil of the league or is
// disqualified.
Entrant add_to_team(Database& database, const League& league, std::string_view name,
                    const std::vector<Account>& joining);
// A team that is left with no members and has sent nothing is deleted. Throws Refusal for someone who is not in it.
void remove_from_team(Database& database, EntrantId team, const Account& account);
Entrant rename_team(Database& database, EntrantId team, std::string_view name);

// Renames several teams at once, so that they can exchange names.
void rename_teams(Database& database, const std::map<EntrantId, std::string>& new_names);

}  // namespace liga::league
