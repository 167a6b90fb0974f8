// The page on which a contestant founds, joins and leaves a team.

#include <nlohmann/json.hpp>

#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/league/teams/invitations.hpp"
#include "pages/common/page.hpp"
#include "pages/common/words.hpp"
#include "pages/pages.hpp"

namespace liga::web {
namespace {

Response own_team(const Call& call) {
  const League league = call.league();
  const std::int64_t size = league.settings.number("team_size");
  Json data = {{"title", say(call, "team.title")},
               {"live", true},
               {"size", size},
               {"may_change", league::may_change_teams(league)}};
  if (const auto own = league::own_entrant_of(call.database, call.account->id, league.id))
    data["own"] = number_of(own->id);
  if (const auto team = league::team_of(call.database, *call.account, league.id)) {
    data.update({{"team", team->entrant.name},
                 {"members", join(names_of(team->members), ", ")},
                 {"has_room", std::ssize(team->members) + std::ssize(team->invited) < size}});
    for (const Account& guest : team->invited)
      data["invited"].push_back({{"id", number_of(guest.id)}, {"name", guest.name}});
  }
  for (const league::Team& team : league::teams_inviting(call.database, *call.account, league.id)) {
    data["invitations"].push_back({{"id", number_of(team.entrant.id)},
                                   {"name", team.entrant.name},
                                   {"members", join(names_of(team.members), ", ")}});
  }
  return render_page(call, "team", std::move(data), &league);
}

template <auto kChange>
Response change_with_name(const Call& call) {
  kChange(call.database, *call.account, call.league(), call.form.text("name"));
  return redirect_back(call, "saved");
}

Response leave(const Call& call) {
  league::leave_team(call.database, *call.account, call.league());
  return redirect_back(call, "saved");
}

Response change_own_team(const Call& call) {
  return run_action(call, {{"found", change_with_name<league::found_team>},
                           {"invite", change_with_name<league::invite>},
                           {"withdraw", change_with_name<league::withdraw_invitation>},
                           {"accept", change_with_name<league::accept_invitation>},
                           {"decline", change_with_name<league::decline_invitation>},
                           {"leave", leave}});
}

}  // namespace

std::vector<Page> own_team_pages() {
  return {{"/leagues/{league}/team", league::Right::take_part, own_team, change_own_team}};
}

}  // namespace liga::web
