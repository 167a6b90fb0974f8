// The staff's page of a league's teams.

#include <nlohmann/json.hpp>

#include "liga/core/text.hpp"
#include "liga/league/accounts/class_list.hpp"
#include "liga/league/teams/teams.hpp"
#include "pages/common/page.hpp"
#include "pages/common/words.hpp"
#include "pages/pages.hpp"

namespace liga::web {
namespace {

std::string label_of_pupil(const Account& account) {
  std::vector<std::string> parts = {account.real_name, account.school_class, account.name};
  std::erase(parts, "");
  return join(parts, ", ");
}

Response teams(const Call& call) {
  const League league = call.league();
  Json data = {{"title", say(call, "teams.title")},
               {"at_teams", true},
               {"live", true},
               {"size", league.settings.number("team_size")}};
  data["by_invitation"] = league.settings.number("team_size") > 1;
  for (const league::Team& team : league::teams_in(call.database, league.id)) {
    Json members = Json::array();
    for (const Account& member : team.members)
      members.push_back({{"account", number_of(member.id)}, {"label", label_of_pupil(member)}});
    data["teams"].push_back({{"id", number_of(team.entrant.id)},
                             {"name", team.entrant.name},
                             {"out", out_of_play(call, team.entrant)},
                             {"members", std::move(members)}});
  }
  for (const league::RollEntry& pupil : league::class_roll(call.database, league.id, "")) {
    if (!league::is_member(league, pupil.account.school_class)) continue;
    data[pupil.entrant && pupil.entrant->is_team ? "taken" : "free"].push_back(
        {{"value", number_of(pupil.account.id)}, {"label", label_of_pupil(pupil.account)}, {"here", false}});
  }
  return render_page(call, "teams", std::move(data), &league);
}

Account account_in_form(const Call& call) {
  auto account = league::account_by_id(call.database, AccountId{call.number_in_form("account")});
  if (!account) throw HttpError(404, {"page.no_account"});
  return std::move(*account);
}

EntrantId team_in_form(const Call& call) {
  const Entrant team = call.entrant(call.league(), call.number_in_form("team"));
  if (!team.is_team) throw HttpError(404, {"page.no_entrant"});
  return team.id;
}

Response add_member(const Call& call) {
  league::add_to_team(call.database, call.league(), call.form.text("name"), {account_in_form(call)});
  return redirect_back(call, "saved");
}

Response remove_member(const Call& call) {
  league::remove_from_team(call.database, team_in_form(call), account_in_form(call));
  return redirect_back(call, "saved");
}

Response rename_team(const Call& call) {
  if (const auto name = call.form.changed("name")) league::rename_team(call.database, team_in_form(call), *name);
  return redirect_back(call, "saved");
}

Response change_teams(const Call& call) {
  return run_action(call, {{"add", add_member}, {"remove", remove_member}, {"rename", rename_team}});
}

}  // namespace

std::vector<Page> team_pages() {
  using enum league::Right;
  return {Page{"/leagues/{league}/teams", read_work, teams, change_teams}.changed_by(manage_league)};
}

}  // namespace liga::web
