#include <nlohmann/json.hpp>

#include <algorithm>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/core/names.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/league/accounts/accounts.hpp"
#include "liga/league/teams/teams.hpp"
#include "output/terminal.hpp"
#include "output/words.hpp"

namespace liga::cli {
namespace {

Account person_named(LeagueContext& context, const std::string& typed) {
  return league::account_named(context.database(), league::public_name(context.database(), typed));
}

ExitStatus print_team(const Arguments& arguments, LeagueContext& context, const Entrant& entrant) {
  const league::Team team = league::team_from(context.database(), entrant);
  return print_result(arguments, league::json_of(team),
                      say_line("cli.team.is", {{"team", entrant.name},
                                               {"league", context.league.name},
                                               {"members", join(names_of(team.members), ", ")}}));
}

ExitStatus add_to_team(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::updating);
  std::vector<Account> joining;
  std::vector<Message> moves;
  for (const std::string& typed : arguments.texts("MEMBER")) {
    const Account& account = joining.emplace_back(person_named(context, typed));
    const auto earlier = league::entrant_of(context.database(), account, context.league.id);
    if (earlier && earlier->current && !earlier->is_team)
      moves.push_back({"cli.team.own_rests", {{"name", account.name}}});
    if (earlier && earlier->is_team && name_key(earlier->name) != name_key(arguments.required("NAME")))
      moves.push_back({"cli.team.moved", {{"name", account.name}, {"team", earlier->name}}});
  }
  const Entrant team = league::add_to_team(context.database(), context.league, arguments.required("NAME"), joining);
  std::ranges::for_each(moves, warn);
  return print_team(arguments, context, team);
}

ExitStatus remove_from_team(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::updating);
  const Entrant team = league::team_named(context.database(), context.league.id, arguments.required("NAME"));
  const Account leaving = person_named(context, arguments.required("MEMBER"));
  league::remove_from_team(context.database(), team.id, leaving);
  return print_result(arguments, {{"team", team.name}, {"name", leaving.name}},
                      say_line("cli.team.left", {{"name", leaving.name}, {"team", team.name}}));
}

ExitStatus rename_team(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::updating);
  const EntrantId team = league::team_named(context.database(), context.league.id, arguments.required("OLD")).id;
  return print_team(arguments, context, league::rename_team(context.database(), team, arguments.required("NEW")));
}

ExitStatus list_teams(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  Json all = Json::array();
  TextTable table(headings({"team", "status", "members"}));
  for (const league::Team& team : league::teams_in(context.database(), context.league.id)) {
    all.push_back(league::json_of(team));
    table.add(
        {team.entrant.name, say_word("entrant", name_of(team.entrant.status)), join(names_of(team.members), ", ")});
  }
  return print_result(arguments, all, table);
}

}  // namespace

void add_team_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kLeagueOption, kJsonOption}};
  constexpr Parameter kName{"NAME", "cli.help.team.name"};
  define("team add", add_to_team, "cli.help.team_add", "Owls Sowa player2")
      .takes({kName, {"MEMBER...", "cli.help.team.member"}});
  define("team list", list_teams, "cli.help.team_list");
  define("team remove", remove_from_team, "cli.help.team_remove", "Owls player2")
      .takes({kName, {"MEMBER", "cli.help.team.member"}});
  define("team rename", rename_team, "cli.help.team_rename", "Owls Hawks")
      .takes({{"OLD", "cli.help.team.name"}, {"NEW", "cli.help.team_rename.new"}});
}

}  // namespace liga::cli
