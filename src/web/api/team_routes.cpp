// The routes of teams: the staff's, and those of a contestant's own team.

#include <nlohmann/json.hpp>

#include "api/api_routes.hpp"
#include "liga/league/accounts/accounts.hpp"
#include "liga/league/teams/invitations.hpp"
#include "requests/json_body.hpp"

namespace liga::web {
namespace {

Json json_of_teams(const std::vector<league::Team>& teams) {
  Json listed = Json::array();
  for (const league::Team& team : teams) listed.push_back(league::json_of(team));
  return listed;
}

Response list_teams(const Call& call) {
  return json_response({{"teams", json_of_teams(league::teams_in(call.database, call.league().id))}});
}

Response add_to_team(const Call& call) {
  const Json fields = json_body(call);
  std::vector<Account> joining;
  for (const std::string& name : texts_field(fields, "members").value_or(std::vector<std::string>()))
    joining.push_back(league::account_named(call.database, league::public_name(call.database, name)));
  const Entrant team = league::add_to_team(call.database, call.league(), required_field(fields, "name"), joining);
  return json_response(league::json_of(league::team_from(call.database, team)));
}

EntrantId team_in_path(const Call& call) {
  try {
    return league::team_named(call.database, call.league().id, call.parameters.at("team")).id;
  } catch (const UsageError& error) {
    throw HttpError(error, 404);
  }
}

Response rename_team(const Call& call) {
  const Entrant team = league::rename_team(call.database, team_in_path(call), required_field(json_body(call), "name"));
  return json_response(league::json_of(league::team_from(call.database, team)));
}

Response remove_from_team(const Call& call) {
  league::remove_from_team(call.database, team_in_path(call),
                           league::account_named(call.database, call.parameters.at("name")));
  return json_response(Json::object());
}

Response show_own_team(const Call& call) {
  const LeagueId id = call.league().id;
  const auto team = league::team_of(call.database, *call.account, id);
  return json_response({{"team", team ? league::json_of(*team) : Json()},
                        {"invitations", json_of_teams(league::teams_inviting(call.database, *call.account, id))}});
}

Response found_team(const Call& call) {
  league::found_team(call.database, *call.account, call.league(), required_field(json_body(call), "name"));
  return show_own_team(call);
}

Response leave_team(const Call& call) {
  league::leave_team(call.database, *call.account, call.league());
  return show_own_team(call);
}

// The path's last parameter names the pupil or the team.
template <auto kChange>
Route own_team_change(std::string_view line, std::string_view summary) {
  const Handler change = [](const Call& call) {
    kChange(call.database, *call.account, call.league(),
            call.parameters.at(call.parameters.contains("team") ? "team" : "name"));
    return show_own_team(call);
  };
  return endpoint(line, change, summary,
                  {.right = league::Right::take_part, .workload = Route::Workload::writing, .returns = "OwnTeam"});
}

}  // namespace

std::vector<Route> team_routes() {
  using enum league::Right;
  using enum Route::Workload;
  return {
      endpoint("GET /leagues/{league}/teams", list_teams, "The teams", {.right = read_work, .returns = "Teams"}),
      endpoint("POST /leagues/{league}/teams", add_to_team, "Put pupils in a team, which is made if need be",
               {.right = manage_league, .workload = writing, .accepts = "NewMembers", .returns = "Team"}),
      endpoint("POST /leagues/{league}/teams/{team}", rename_team, "Rename a team",
               {.right = manage_league, .workload = writing, .accepts = "Name", .returns = "Team"}),
      endpoint("DELETE /leagues/{league}/teams/{team}/members/{name}", remove_from_team, "Take a pupil out of a team",
               {.right = manage_league, .workload = writing, .returns = "Nothing"}),
      endpoint("GET /leagues/{league}/team", show_own_team, "One's own team and invitations",
               {.right = take_part, .returns = "OwnTeam"}),
      endpoint("POST /leagues/{league}/team", found_team, "Found a team",
               {.right = take_part, .workload = writing, .status = 201, .accepts = "Name", .returns = "OwnTeam"}),
      endpoint("DELETE /leagues/{league}/team", leave_team, "Leave one's team",
               {.right = take_part, .workload = writing, .returns = "OwnTeam"}),
      own_team_change<league::invite>("POST /leagues/{league}/team/invited/{name}", "Invite a pupil to one's team"),
      own_team_change<league::withdraw_invitation>("DELETE /leagues/{league}/team/invited/{name}",
                                                   "Withdraw an invitation"),
      own_team_change<league::accept_invitation>("POST /leagues/{league}/invitations/{team}", "Accept an invitation"),
      own_team_change<league::decline_invitation>("DELETE /leagues/{league}/invitations/{team}",
                                                  "Decline an invitation"),
  };
}

}  // namespace liga::web
