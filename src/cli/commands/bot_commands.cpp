// The commands about one bot that need no league.

#include <nlohmann/json.hpp>

#include "liga/admission/admitter.hpp"
#include "liga/core/resources.hpp"
#include "options.hpp"
#include "output/report.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

Status check(const Arguments& arguments) {
  const games::Game* game = &chosen_game(arguments);
  Settings settings;
  if (arguments.has("--league")) {
    const LeagueContext context(arguments, league::DataDirectory::For::reading);
    game = &known_games().named(context.league.game);
    settings = context.league.settings;
  }
  std::vector<Setting> definitions = league::play_definitions(*game);
  std::ranges::copy(admission::setting_definitions(), std::back_inserter(definitions));
  settings.assign(definitions, arguments.texts("--set"));

  const std::string& bot = arguments.required("BOT");
  const referee::ProgramCache programs;
  const Verdict verdict = admission::Admitter(programs, chosen_protection(arguments))
                              .admit(admission::Upload::named(bot, *game), *game, settings)
                              .verdict;
  arguments.has("--json") ? print_json(json_of(verdict)) : print_verdict(bot, verdict);
  return verdict.admitted() ? Status::done : Status::refused;
}

Status list_bots(const Arguments& arguments) {
  const games::Game& game = chosen_game(arguments);
  if (const auto name = arguments.text("--source")) {
    print_exactly(game.house_bot(*name).source());
    return Status::done;
  }
  Json list = Json::array();
  TextTable table({"Bot", "Style"});
  for (const games::HouseBot& bot : game.house_bots) {
    list.push_back({{"name", bot.name}, {"bot", bot.full_name()}, {"game", game.name}, {"style", bot.style}});
    table.add({bot.full_name(), bot.style});
  }
  arguments.has("--json") ? print_json(list) : table.print();
  return Status::done;
}

}  // namespace

Command check_command() {
  return {"check",
          "Run admission on a bot, and explain the verdict",
          "liga check mybot.cpp",
          {{"BOT", "", "A source file, an archive, an executable, or house:NAME", Parameter::Count::required},
           game_option(),
           set_option(),
           {"--league", "NAME", "Use this league's game and settings"},
           data_option(),
           sandbox_option(),
           json_option()},
          check};
}

Command bots_command() {
  return {"bots",
          "List the house bots",
          "liga bots --source starter > mybot.cpp",
          {game_option(), {"--source", "NAME", "Print the source of one"}, json_option()},
          list_bots};
}

}  // namespace liga::cli
