#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/core/text.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/setup/league_changes.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

ExitStatus print_settings(const Arguments& arguments, const League& shown, const std::string& outcome) {
  if (!arguments.has("--json")) print(outcome + "\n\n");
  TextTable table({"Setting", "Value", "Range", "Meaning"});
  for (const Setting& setting : league::setting_definitions(known_games().named(shown.game))) {
    const auto entry = std::ranges::find(shown.settings.entries(), setting.name, &Settings::NamedValue::name);
    table.add({setting.name, to_string(entry->value), setting.range(), setting.meaning});
  }
  return print_result(arguments, league::json_of(shown), table);
}

ExitStatus create_league(const Arguments& arguments) {
  const games::Game& game = chosen_game(arguments);
  // The league is checked first, so that a mistake does not create a data directory.
  league::check_new_league(known_games(), arguments.required("NAME"), game, arguments.texts("--set"));

  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  const League made =
      league::create_league(data.database(), arguments.required("NAME"), game, arguments.texts("--set"));
  const bool several = std::ranges::count(league::all_leagues(data.database()), false, &League::archived) > 1;
  return print_settings(arguments, made,
                        fmt::format("Created the league {}, which plays {}.{}", made.name, made.game,
                                    several ? " There are several leagues now, so choose one with --league." : ""));
}

ExitStatus list_leagues(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  Json all = Json::array();
  TextTable table({"League", "Game", "Entrants", "Rounds", "Notes"});
  for (const League& each : league::all_leagues(data.database())) {
    const std::size_t entrants = league::entrants_in(data.database(), each.id).size();
    const std::size_t rounds = league::rounds_of(data.database(), each.id).size();
    all.emplace_back(league::json_of(each)).update({{"entrants", entrants}, {"rounds", rounds}});
    table.add(
        {each.name, each.game, std::to_string(entrants), std::to_string(rounds), each.archived ? "archived" : ""});
  }
  return print_result(arguments, all, table);
}

ExitStatus change_settings(const Arguments& arguments) {
  std::vector<std::string> assignments = arguments.texts("SETTING");
  std::optional<std::string> name = arguments.text("--league");
  DataDirectory stored = open_data(arguments, DataDirectory::For::reading);
  // The league may also be named first, as it is for `league create`.
  if (!name && !assignments.empty() && !contains(assignments.front(), "=") &&
      (assignments.size() + arguments.texts("--set").size() > 1 ||
       league::find_league(stored.database(), assignments.front()))) {
    name = assignments.front();
    assignments.erase(assignments.begin());
  }
  std::ranges::copy(arguments.texts("--set"), std::back_inserter(assignments));
  const League chosen = league::choose_league(stored.database(), name);
  if (assignments.empty())
    return print_settings(arguments, chosen, fmt::format("The league {} plays {}.", chosen.name, chosen.game));
  // A missing data directory was opened in memory. Trying the change there first keeps a mistake from creating it.
  if (stored.is_new()) league::change_league(stored.database(), chosen.id, assignments);
  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  const league::SettingsChange changed = league::change_league(data.database(), chosen.id, assignments);
  return print_settings(arguments, changed.league,
                        fmt::format("Changed the league {}. Rounds that have started keep their settings.{}",
                                    chosen.name, changed.ladder_restarted ? " The ladder starts again." : ""));
}

ExitStatus rename_league(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  const League old = league::choose_league(data.database(), arguments.required("OLD"));
  const League renamed = league::rename_league(data.database(), old.id, arguments.required("NEW"));
  return print_result(
      arguments, league::json_of(renamed),
      fmt::format("The league {} is now called {}, also in its addresses on the site.\n", old.name, renamed.name));
}

template <bool kArchived>
ExitStatus archive_league(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const League changed = league::set_archived(
      data.database(), league::choose_league(data.database(), arguments.required("NAME")).id, kArchived);
  return print_result(arguments, league::json_of(changed),
                      fmt::format("The league {} is {}.\n", changed.name,
                                  kArchived ? "archived: it can be read, and plays nothing until `liga league restore`"
                                            : "in use again"));
}

ExitStatus delete_league(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const League chosen = league::choose_league(data.database(), arguments.required("NAME"));
  league::delete_league(data.database(), chosen.id);
  return print_result(arguments, league::json_of(chosen), fmt::format("The league {} is deleted.\n", chosen.name));
}

}  // namespace

void add_league_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kJsonOption}};
  constexpr Parameter kName{"NAME", "The league's name"};
  define("league create", create_league, "Add a league",
         "juniors --game " + known_games().default_game().name + " --set deals=500")
      .takes({kName, game_option(), kSetOption});
  define("league list", list_leagues, "List the leagues");
  define("league set", change_settings, "Show or change a league's settings", "time_ms=2000 repeat=10")
      .takes("[SETTING...]", "A change, as KEY=VALUE; if none is given, all the settings are shown")
      .takes({kSetOption, kLeagueOption});
  define("league rename", rename_league, "Rename a league", "blef 3b")
      .takes({{"OLD", "The league's name"}, {"NEW", "The league's new name"}});
  define("league archive", archive_league<true>, "Close a league and keep its results", "3b").takes({kName});
  define("league restore", archive_league<false>, "Reopen an archived league", "3b").takes({kName});
  define("league delete", delete_league, "Permanently delete an empty or archived league", "blef").takes({kName});
}

}  // namespace liga::cli
