#include <nlohmann/json.hpp>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/league/entrants/entrant_changes.hpp"
#include "liga/league/exports/json.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

ExitStatus list_entrants(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  Json all = Json::array();
  TextTable table(headings({"entrant", "status", "submission"}));
  for (const Entrant& entrant : league::entrants_in(context.database(), context.league.id)) {
    all.push_back(league::json_of(entrant));
    table.add({entrant.name, say_word("entrant", name_of(entrant.status)),
               entrant.current ? std::to_string(number_of(*entrant.current)) : "-"});
  }
  return print_result(arguments, all, table);
}

template <Entrant::Status kStatus>
ExitStatus set_entrant_status(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::updating);
  const EntrantId id = league::entrant_named(context.database(), context.league.id, arguments.required("NAME")).id;
  league::set_status(context.database(), id, kStatus);
  const Entrant entrant = league::entrant_by_id(context.database(), id);
  if (const auto team = league::team_instead_of(context.database(), entrant))
    warn({"cli.entrant_in_team", {{"name", entrant.name}, {"team", team->name}}});
  return print_result(
      arguments, league::json_of(entrant),
      say_line("cli.entrant_is", {{"name", entrant.name}, {"status", std::string(name_of(entrant.status))}}));
}

}  // namespace

void add_entrant_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kLeagueOption, kJsonOption}};
  using enum Entrant::Status;
  constexpr Parameter kName{"NAME", "cli.help.entrant.name"};
  define("entrant list", list_entrants, "cli.help.entrant_list");
  define("entrant withdraw", set_entrant_status<withdrawn>, "cli.help.entrant_withdraw", "Ala").takes({kName});
  define("entrant disqualify", set_entrant_status<disqualified>, "cli.help.entrant_disqualify", "Ala").takes({kName});
  define("entrant reinstate", set_entrant_status<active>, "cli.help.entrant_reinstate", "Ala").takes({kName});
}

}  // namespace liga::cli
