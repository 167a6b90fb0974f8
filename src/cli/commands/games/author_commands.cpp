// The commands with which an author starts a game and tests it.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "arguments/game_choice.hpp"
#include "commands/commands.hpp"
#include "commands/games/game_folder.hpp"
#include "commands/games/import_plan.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/built_in/built_in_games.hpp"
#include "liga/games/judged/definition.hpp"
#include "liga/league/games/known_games.hpp"
#include "output/game_output.hpp"

namespace liga::cli {
namespace {

ExitStatus new_game(const Arguments& arguments) {
  const fs::path folder = (fs::path(arguments.required("NAME")) / "").parent_path();
  const std::string name = folder.filename();
  if (!games::judged::is_plain_name(name)) throw UsageError(Message{"manifest.name", {{"name", excerpt(name)}}});
  if (std::ranges::count(known_games().all(), name, &games::Game::name) != 0)
    throw UsageError(Message{"cli.game.name_taken", {{"game", name}}});
  const std::string language = arguments.text("--language").value_or("python");
  if (language != "python" && language != "cpp") throw UsageError(no_such("language", language, {"python", "cpp"}));

  std::vector<File> files = games::resource_folder("games/templates/" + language);
  for (File& file : files) file.content = replace_all(file.content.read(), "{{name}}", name);
  write_game_folder(folder, files);
  std::vector<std::string> paths;
  for (const File& file : files) paths.push_back((folder / file.path).string());
  const std::string path = shell_word(folder.has_parent_path() ? folder.string() : "./" + name);
  return print_result(arguments, {{"name", name}, {"path", folder.string()}, {"files", paths}},
                      say_line("cli.game.new", {{"files", join(paths, "\n  ")}, {"path", path}}));
}

Json json_of(const admission::GameFinding& finding) {
  Json json = {{"check", finding.check}, {"status", name_of(finding.status)}, {"message", text_of(finding.words)}};
  if (const auto& failure = finding.failure)
    json["failure"] = {
        {"message", failure->cause.text()}, {"stderr", failure->standard_error}, {"input", failure->input}};
  for (const auto& [share, margin] : finding.seat_shares)
    json["seats"].push_back({{"share", share}, {"margin", margin}});
  return json;
}

// `more` has further fields for the JSON result.
ExitStatus run_game_check(const Arguments& arguments, const std::string& path, const Json& more = Json::object()) {
  const sandbox::Protection protection = chosen_protection(arguments);
  const games::Game found = find_game(arguments, path);
  if (!found.judged) throw Refusal(Message{"cli.game.no_files", {{"game", found.name}}});
  const games::Game& game = league::ready_to_play(known_games(), found, protection);
  const Settings settings = chosen_play_settings(arguments, game);
  Json findings = Json::array();
  bool has_passed = true;
  admission::check_game(referee::ProgramCache(), protection, game, settings, admission::CheckDepth::full,
                        [&](const admission::GameFinding& finding) {
                          has_passed = has_passed && finding.status != admission::GameFinding::Status::failed;
                          findings.push_back(json_of(finding));
                          if (!arguments.has("--json")) print(finding_in_words(finding));
                          flush_output();
                        });
  Json result = {{"name", game.name},
                 {"version", game.judged->version.hex()},
                 {"status", has_passed ? "passed" : "refused"},
                 {"findings", findings}};
  result.update(more);
  print_result(arguments, result,
               '\n' + say_line(has_passed ? "cli.game.passed" : "cli.game.refused", {{"game", game.name}}));
  return has_passed ? ExitStatus::done : ExitStatus::refused;
}

ExitStatus check_game(const Arguments& arguments) {
  return run_game_check(arguments, arguments.text("PATH").value_or("."));
}

ExitStatus import_game(const Arguments& arguments) {
  const GameImportPlan plan = plan_import(arguments);
  const admission::ImportedGame imported =
      admission::import_game(referee::ProgramCache(), chosen_protection(arguments), plan.game);
  write_import(plan, imported.manifest);
  const std::string manifest = plan.folder / games::judged::kManifestFile;
  Json doubts = Json::array();
  std::string text =
      say_line("cli.game.imported", {{"path", manifest}}) + imported.manifest + '\n' + say_line("cli.game.doubts");
  for (const Message& doubt : imported.doubts) {
    doubts.push_back(doubt.text());
    text += "- " + say(doubt) + '\n';
  }
  if (!arguments.has("--json")) print(text + '\n');
  return run_game_check(arguments, manifest, {{"path", plan.folder.string()}, {"doubts", doubts}});
}

}  // namespace

void add_author_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kJsonOption}};
  define("game new", new_game, "cli.help.game_new", "nim --language cpp")
      .takes({{"NAME", "cli.help.game_new.name"}, {"--language python|cpp", "cli.help.game_new.language"}});
  define("game import", import_game, "cli.help.game_import", "Reversi.cpp --house sample.cpp")
      .takes({{"FILE", "cli.help.game_import.file"},
              {"--name NAME", "cli.help.game_import.name"},
              {"--protocol NAME", "cli.help.game_import.protocol"},
              {"--seats N", "cli.help.game_import.seats"},
              {"--house BOT", "cli.help.game_import.house"},
              kSetOption,
              kDataOption,
              kSandboxOption});
  define("game check", check_game, "cli.help.game_check", "./nim")
      .takes({{"[PATH]", "cli.help.game_check.path"}, kSetOption, kDataOption, kSandboxOption});
}

}  // namespace liga::cli
