#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/core/text.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/setup/league_changes.hpp"
#include "options.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

using league::DataDirectory;

void print_league(const Arguments& arguments, const League& shown, const std::string& news) {
  if (arguments.has("--json")) return print_json(league::json_of(shown));
  print(news + "\n\n");
  TextTable table({"Setting", "Value", "Range", "Meaning"});
  for (const Setting& setting : league::setting_definitions(known_games().named(shown.game))) {
    const auto entry = std::ranges::find(shown.settings.entries(), setting.name, &Settings::NamedValue::name);
    table.add({setting.name, to_string(entry->value), setting.range(), setting.meaning});
  }
  table.print();
}

Status create(const Arguments& arguments) {
  const games::Game& game = chosen_game(arguments);
  // This comes first, so that a mistake leaves no directory behind.
  league::check_new_league(known_games(), arguments.required("NAME"), game, arguments.texts("--set"));

  DataDirectory data(data_path_to_write(arguments), known_games(), DataDirectory::For::writing);
  const League made =
      league::create_league(data.database(), arguments.required("NAME"), game, arguments.texts("--set"));
  const bool several = std::ranges::count(league::all_leagues(data.database()), false, &League::archived) > 1;
  print_league(arguments, made,
               fmt::format("Created the league {}, which plays {}.{}", made.name, made.game,
                           several ? " There are several now, so name it with --league." : ""));
  return Status::done;
}

Status list_leagues(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), known_games(), DataDirectory::For::reading);
  Json all = Json::array();
  TextTable table({"League", "Game", "Entrants", "Rounds", "Notes"});
  for (const League& each : league::all_leagues(data.database())) {
    const std::size_t entrants = league::entrants_in(data.database(), each.id).size();
    const std::size_t rounds = league::rounds_of(data.database(), each.id).size();
    all.emplace_back(league::json_of(each)).update({{"entrants", entrants}, {"rounds", rounds}});
    table.add(
        {each.name, each.game, std::to_string(entrants), std::to_string(rounds), each.archived ? "archived" : ""});
  }
  arguments.has("--json") ? print_json(all) : table.print();
  return Status::done;
}

Status change(const Arguments& arguments) {
  std::vector<std::string> assignments = arguments.texts("SETTING");
  std::optional<std::string> name = arguments.text("--league");
  DataDirectory stored(data_path(arguments), known_games(), DataDirectory::For::reading);
  // The league may also be named first, as it is for `league create`.
  if (!name && !assignments.empty() && !contains(assignments.front(), "=") &&
      (assignments.size() + arguments.texts("--set").size() > 1 ||
       league::find_league(stored.database(), assignments.front()))) {
    name = assignments.front();
    assignments.erase(assignments.begin());
  }
  std::ranges::copy(arguments.texts("--set"), std::back_inserter(assignments));
  const League chosen = league::choose_league(stored.database(), name);
  if (assignments.empty()) {
    print_league(arguments, chosen, fmt::format("The league {} plays {}.", chosen.name, chosen.game));
    return Status::done;
  }
  // A directory that is missing is in memory, where a mistake leaves nothing behind.
  if (stored.is_new()) league::change_league(stored.database(), chosen.id, assignments);
  DataDirectory data(data_path_to_write(arguments), known_games(), DataDirectory::For::writing);
  const league::SettingsChange changed = league::change_league(data.database(), chosen.id, assignments);
  print_league(arguments, changed.league,
               fmt::format("Changed the league {}. Rounds that have started keep their settings.{}", chosen.name,
                           changed.ladder_restarted ? " The ladder starts again." : ""));
  return Status::done;
}

Status report_league(const Arguments& arguments, const League& shown, const std::string& news) {
  arguments.has("--json") ? print_json(league::json_of(shown)) : print(news + '\n');
  return Status::done;
}

Status rename_league(const Arguments& arguments) {
  DataDirectory data(data_path_to_write(arguments), known_games(), DataDirectory::For::writing);
  const League old = league::choose_league(data.database(), arguments.required("OLD"));
  const League renamed = league::rename_league(data.database(), old.id, arguments.required("NEW"));
  return report_league(
      arguments, renamed,
      fmt::format("The league {} is now called {}, also in its addresses on the site.", old.name, renamed.name));
}

template <bool kArchived>
Status archive_league(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), known_games(), DataDirectory::For::updating);
  const League changed = league::set_archived(
      data.database(), league::choose_league(data.database(), arguments.required("NAME")).id, kArchived);
  return report_league(arguments, changed,
                       fmt::format("The league {} is {}.", changed.name,
                                   kArchived ? "archived: it can be read, and plays nothing until `liga league restore`"
                                             : "in use again"));
}

Status delete_league(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), known_games(), DataDirectory::For::updating);
  const League chosen = league::choose_league(data.database(), arguments.required("NAME"));
  league::delete_league(data.database(), chosen.id);
  return report_league(arguments, chosen, fmt::format("The league {} is deleted.", chosen.name));
}

}  // namespace

std::vector<Command> league_commands() {
  const std::vector<Parameter> one = {
      {"NAME", "", "The league", Parameter::Count::required}, data_option(), json_option()};
  return {
      {"league create",
       "Add a league",
       "liga league create juniors --game " + known_games().default_game().name + " --set deals=500",
       {{"NAME", "", "Its name", Parameter::Count::required},
        game_option(),
        set_option(),
        data_option(),
        json_option()},
       create},
      {"league list", "List the leagues", "liga league list", {data_option(), json_option()}, list_leagues},
      {"league set",
       "Show a league's settings, or change them",
       "liga league set time_ms=2000 repeat=10",
       {{"SETTING", "", "KEY=VALUE; with none, it shows them all", Parameter::Count::any},
        set_option(),
        data_option(),
        league_option(),
        json_option()},
       change},
      {"league rename",
       "Rename a league",
       "liga league rename blef 3b",
       {{"OLD", "", "Its name", Parameter::Count::required},
        {"NEW", "", "Its new name", Parameter::Count::required},
        data_option(),
        json_option()},
       rename_league},
      {"league archive", "Close a league and keep its results", "liga league archive 3b", one, archive_league<true>},
      {"league restore", "Put an archived league in use again", "liga league restore 3b", one, archive_league<false>},
      {"league delete", "Delete a league that is empty or archived, for good", "liga league delete blef", one,
       delete_league},
  };
}

}  // namespace liga::cli
