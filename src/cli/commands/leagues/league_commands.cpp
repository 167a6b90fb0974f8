#include <nlohmann/json.hpp>

#include "arguments/game_choice.hpp"
#include "commands/commands.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/league/accounts/class_list.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/setup/league_changes.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

// A definition has its meaning only in English. Other languages use the label that the site gives the setting.
std::string meaning_of(const Setting& setting, const games::Game& game) {
  return terminal_locale() == Locale::en ? setting.meaning : say(games::label_of(game, setting));
}

ExitStatus print_settings(const Arguments& arguments, const League& shown, const std::string& outcome) {
  if (!arguments.has("--json")) print(outcome + "\n\n");
  TextTable table(headings({"setting", "value", "range", "meaning"}));
  const games::Game& game = known_games().of(shown.game);
  for (const Setting& setting : league::setting_definitions(game)) {
    const auto entry = std::ranges::find(shown.settings.entries(), setting.name, &Settings::NamedValue::name);
    table.add({setting.name, to_string(entry->value), say(setting.range()), meaning_of(setting, game)});
  }
  return print_result(arguments, league::json_of(shown), table);
}

// A misspelt class would silently shut its pupils out.
void warn_of_unknown_classes(league::Database& database, const League& changed) {
  const std::vector<std::string> known = league::class_names(database);
  for (const std::string& name : league::classes_in(changed.settings.word("members"))) {
    if (!known.empty() && std::ranges::count(known, league::class_key(name), league::class_key) == 0)
      warn(no_such("class", name, known));
  }
}

ExitStatus create_league(const Arguments& arguments) {
  const games::Game& game = chosen_game(arguments, Prefer::added_game);
  // The league is checked first, so that a mistake does not create a data directory.
  league::check_new_league(known_games(), arguments.required("NAME"), game, arguments.texts("--set"));

  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  // A folder's newer files would move the game's other leagues too, which only `liga game add` may do.
  const auto versions = league::versions_of_game(data.database(), game.name);
  if (!versions.empty() && versions.front().id != game.id())
    throw Refusal(Message{"cli.league.other_version", {{"game", game.name}, {"path", arguments.required("--game")}}});
  const League made =
      league::create_league(data.database(), arguments.required("NAME"), game, arguments.texts("--set"));
  warn_of_unknown_classes(data.database(), made);
  const bool several = std::ranges::count(league::all_leagues(data.database()), false, &League::archived) > 1;
  return print_settings(arguments, made,
                        say(several ? "cli.league.created_another" : "cli.league.created",
                            {{"league", made.name}, {"game", made.game.name}}));
}

ExitStatus list_leagues(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  Json all = Json::array();
  TextTable table(headings({"league", "game", "entrants", "rounds", "notes"}));
  for (const League& each : league::all_leagues(data.database())) {
    const std::size_t entrants = league::entrants_in(data.database(), each.id).size();
    const std::size_t rounds = league::rounds_of(data.database(), each.id).size();
    all.emplace_back(league::json_of(each)).update({{"entrants", entrants}, {"rounds", rounds}});
    table.add({each.name, each.game.name, std::to_string(entrants), std::to_string(rounds),
               each.archived ? say("cli.league.in_archive")
               : each.paused ? say("cli.queue.held")
                             : ""});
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
    return print_settings(arguments, chosen,
                          say("cli.league.plays", {{"league", chosen.name}, {"game", chosen.game.name}}));
  // A missing data directory was opened in memory. Trying the change there first keeps a mistake from creating it.
  if (stored.is_new()) league::change_league(stored.database(), chosen.id, assignments);
  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  const league::SettingsChange changed = league::change_league(data.database(), chosen.id, assignments);
  warn_of_unknown_classes(data.database(), changed.league);
  return print_settings(
      arguments, changed.league,
      say(changed.ladder_restarted ? "cli.league.changed_ladder" : "cli.league.changed", {{"league", chosen.name}}));
}

ExitStatus rename_league(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  const League old = league::choose_league(data.database(), arguments.required("OLD"));
  const League renamed = league::rename_league(data.database(), old.id, arguments.required("NEW"));
  return print_result(arguments, league::json_of(renamed),
                      say_line("cli.league.renamed", {{"old", old.name}, {"new", renamed.name}}));
}

template <bool kArchived>
ExitStatus archive_league(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const League changed = league::set_archived(
      data.database(), league::choose_league(data.database(), arguments.required("NAME")).id, kArchived);
  return print_result(arguments, league::json_of(changed),
                      say_line(kArchived ? "cli.league.archived" : "cli.league.restored", {{"league", changed.name}}));
}

ExitStatus delete_league(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const League chosen = league::choose_league(data.database(), arguments.required("NAME"));
  league::delete_league(data.database(), chosen.id);
  return print_result(arguments, league::json_of(chosen), say_line("cli.league.deleted", {{"league", chosen.name}}));
}

}  // namespace

void add_league_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kJsonOption}};
  constexpr Parameter kName{"NAME", "cli.help.league.name"};
  define("league create", create_league, "cli.help.league_create",
         "juniors --game " + known_games().default_game().name + " --set deals=500")
      .takes({kName, game_option(), kSetOption, kSandboxOption});
  define("league list", list_leagues, "cli.help.league_list");
  define("league set", change_settings, "cli.help.league_set", "time_ms=2000 repeat=10")
      .takes("[SETTING...]", "cli.help.league_set.setting")
      .takes({kSetOption, kLeagueOption});
  define("league rename", rename_league, "cli.help.league_rename", "blef 3b")
      .takes({{"OLD", "cli.help.league_rename.old"}, {"NEW", "cli.help.league_rename.new"}});
  define("league archive", archive_league<true>, "cli.help.league_archive", "3b").takes({kName});
  define("league restore", archive_league<false>, "cli.help.league_restore", "3b").takes({kName});
  define("league delete", delete_league, "cli.help.league_delete", "blef").takes({kName});
}

}  // namespace liga::cli
