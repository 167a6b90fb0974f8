#include <nlohmann/json.hpp>

#include <algorithm>

#include "arguments/game_choice.hpp"
#include "commands/commands.hpp"
#include "commands/games/game_folder.hpp"
#include "liga/admission/game_builder.hpp"
#include "liga/core/text.hpp"
#include "liga/games/judged/definition.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/rounds/troubles.hpp"
#include "output/game_output.hpp"

namespace liga::cli {
namespace {

Json version_json(const GameId& id) { return id.version ? Json(id.version->hex()) : Json(); }

// The name of a game that comes with Liga means that game as this release has it, so that it can replace an older one.
games::Game game_to_add(const Arguments& arguments) {
  const std::string& typed = arguments.required("PATH");
  const std::vector<games::Game>& included = known_games().all();
  std::error_code ignored;
  if (fs::exists(typed, ignored) || std::ranges::count(included, typed, &games::Game::name) == 0)
    return find_game(arguments, contains(typed, "/") ? typed : "./" + typed);
  if (!known_games().named(typed).judged) throw Refusal(Message{"game.not_added", {{"name", typed}}});
  return known_games().named(typed);
}

ExitStatus add_game(const Arguments& arguments) {
  const sandbox::Protection protection = chosen_protection(arguments);
  const games::Game& game = league::ready_to_play(known_games(), game_to_add(arguments), protection);
  admission::expect_house_bots_build(referee::ProgramCache(), protection, game);
  // The game is tried on the directory as it is, so that a mistake does not create one.
  league::effect_of_adding(open_data(arguments, DataDirectory::For::reading).database(), game);
  Json warnings = Json::array();
  admission::check_game(
      referee::ProgramCache(), protection, game, {}, admission::CheckDepth::quick,
      [&](const admission::GameFinding& finding) {
        if (finding.status != admission::GameFinding::Status::failed) return;
        warnings.push_back(finding.words.front().text());
        warn({"cli.game.warning", {{"what", finding.words.front()}, {"path", shell_word(arguments.required("PATH"))}}});
      });
  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  const league::AddedGame added = league::add_game(data.database(), game);

  using enum league::AddedGame::Kind;
  const std::string code = added.kind == first_version ? "cli.game.added"
                           : added.kind == new_version ? "cli.game.updated"
                                                       : "cli.game.unchanged";
  const std::string outcome = code.substr(code.rfind('.') + 1);
  Json moved = Json::array();
  for (const league::MovedLeague& each : added.leagues) moved.push_back(each.name);
  return print_result(
      arguments,
      {{"name", game.name},
       {"version", version_json(game.id())},
       {"outcome", outcome},
       {"leagues", moved},
       {"warnings", warnings}},
      say_line(code, {{"game", game.name}, {"version", game.id().short_version()}}) + moves_in_words(added));
}

ExitStatus list_games(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  const std::vector<League> leagues = league::all_leagues(data.database());
  Json all = Json::array();
  TextTable table(headings({"game", "title", "seats", "version", "leagues"}));
  for (const games::Game* game : league::all_games(data.database())) {
    std::vector<std::string> playing;
    for (const League& each : leagues) {
      if (each.game.name == game->name) playing.push_back(each.name);
    }
    const std::int64_t least = game->judged ? game->judged->manifest.least_seats : game->fewest_entrants({});
    const std::int64_t most = game->judged ? game->judged->manifest.most_seats : league::seats_in(*game, {});
    const bool is_added = !league::versions_of_game(data.database(), game->name).empty();
    all.push_back({{"name", game->name},
                   {"title", game->word("title").text()},
                   {"seats", {least, most}},
                   {"version", version_json(game->id())},
                   {"added", is_added},
                   {"leagues", playing}});
    table.add({game->name, say(game->word("title")),
               std::to_string(least) + (least == most ? "" : '-' + std::to_string(most)),
               is_added ? game->id().short_version() : say("cli.game.included"), join(playing, ", ")});
  }
  return print_result(arguments, all, table);
}

ExitStatus export_game(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  const games::Game& game = league::game_named(data.database(), arguments.required("NAME"));
  if (!game.judged) throw Refusal(Message{"cli.game.no_files", {{"game", game.name}}});
  const fs::path folder = arguments.text("DIR").value_or(game.name);
  write_game_folder(folder, game.judged->folder.files);
  return print_result(arguments, {{"name", game.name}, {"path", folder.string()}},
                      say_line("cli.game.exported", {{"game", game.name}, {"path", folder.string()}}));
}

ExitStatus remove_game(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const std::string& name = arguments.required("NAME");
  league::remove_game(data.database(), name);
  return print_result(arguments, {{"name", name}}, say_line("cli.game.removed", {{"game", name}}));
}

ExitStatus show_failure(const Arguments& arguments) {
  arguments.expect_at_most_one({"--input", "--json"});
  LeagueContext context(arguments, DataDirectory::For::reading);
  const auto kept = league::last_judge_failure(context.database(), context.league.id);
  if (!kept) throw Refusal(Message{"cli.judge.no_failure", {{"league", context.league.name}}});
  const auto& [game, failure] = *kept;
  if (arguments.has("--input")) {
    print_raw(failure.input);
    return ExitStatus::done;
  }
  return print_result(arguments,
                      {{"game", game.name},
                       {"version", version_json(game)},
                       {"message", failure.cause.text()},
                       {"stderr", failure.standard_error},
                       {"input", failure.input}},
                      failure_in_words(failure) + '\n' +
                          say_line("cli.judge.repeat",
                                   {{"league", shell_word(context.league.name)}, {"version", game.short_version()}}));
}

}  // namespace

void add_game_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kJsonOption}};
  constexpr Parameter kName{"NAME", "cli.help.game.name"};
  define("game add", add_game, "cli.help.game_add", "./nim").takes({{"PATH", "cli.help.game.path"}, kSandboxOption});
  define("game list", list_games, "cli.help.game_list");
  define("game export", export_game, "cli.help.game_export", "connect4")
      .takes({kName, {"[DIR]", "cli.help.game_export.dir"}});
  define("game remove", remove_game, "cli.help.game_remove", "nim").takes({kName});
  define("game failure", show_failure, "cli.help.game_failure", "--input | python3 nim/judge.py")
      .takes({{"--input", "cli.help.game_failure.input"}, kLeagueOption});
}

}  // namespace liga::cli
