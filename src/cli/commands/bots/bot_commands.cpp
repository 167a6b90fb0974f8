#include <nlohmann/json.hpp>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/admission/admitter.hpp"
#include "output/league_output.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

ExitStatus check_bot(const Arguments& arguments) {
  const games::Game* game = &chosen_game(arguments);
  Settings settings;
  if (arguments.has("--league")) {
    const LeagueContext context(arguments, DataDirectory::For::reading);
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
  return verdict.admitted() ? ExitStatus::done : ExitStatus::refused;
}

ExitStatus list_bots(const Arguments& arguments) {
  const games::Game& game = chosen_game(arguments);
  if (const auto name = arguments.text("--source")) {
    print_raw(game.house_bot(*name).source());
    return ExitStatus::done;
  }
  Json list = Json::array();
  TextTable table({"Bot", "Style"});
  for (const games::HouseBot& bot : game.house_bots) {
    list.push_back({{"name", bot.name}, {"bot", bot.full_name()}, {"game", game.name}, {"style", bot.style}});
    table.add({bot.full_name(), bot.style});
  }
  return print_result(arguments, list, table);
}

}  // namespace

void add_bot_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kJsonOption}};
  define("check", check_bot, "Check whether a bot would be admitted, and explain the verdict", "mybot.cpp")
      .takes({kBotArgument, game_option(), kSetOption})
      .takes({{"--league NAME", "Use this league's game and settings"}, kDataOption, kSandboxOption});
  define("bots", list_bots, "List the house bots", "--source starter > mybot.cpp")
      .takes({game_option(), {"--source NAME", "Print the source of this house bot"}});
}

}  // namespace liga::cli
