#include <nlohmann/json.hpp>

#include "arguments/game_choice.hpp"
#include "commands/bots/named_bots.hpp"
#include "commands/commands.hpp"
#include "liga/admission/admitter.hpp"
#include "liga/league/games/known_games.hpp"
#include "output/league_output.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

ExitStatus check_bot(const Arguments& arguments) {
  const games::Game* game = nullptr;
  Settings settings;
  if (arguments.has("--league")) {
    LeagueContext context(arguments, DataDirectory::For::reading);
    game = &league::game_of(context.database(), context.league.game);
    settings = context.league.settings;
  } else {
    game = &chosen_game(arguments);
  }
  std::vector<Setting> definitions = league::play_definitions(*game);
  std::ranges::copy(admission::setting_definitions(), std::back_inserter(definitions));
  settings.assign(definitions, arguments.texts("--set"));

  const std::string& bot = arguments.required("BOT");
  const referee::ProgramCache programs;
  const sandbox::Protection protection = chosen_protection(arguments);
  const admission::Upload upload = typed_bot(bot, *game);
  warn_of_unknown_parameters(upload, protection);
  const Verdict verdict = admission::Admitter(programs, protection).admit(upload, *game, settings).verdict;
  const Message outcome{"cli.check.outcome", {{"bot", bot}, {"status", std::string(verdict.status_name())}}};
  arguments.has("--json") ? print_json(json_of(verdict)) : print_verdict(outcome, verdict);
  return verdict.admitted() ? ExitStatus::done : ExitStatus::refused;
}

void print_source(const games::Game& game, const std::string& name) {
  const std::vector<games::Starter> starters = games::starters(game, terminal_locale());
  if ((name == "starter" || name == std::string(games::kHousePrefix) + "starter") && !starters.empty())
    return print_raw(starters.front().content);
  const games::HouseBot& bot = game.house_bot(name);
  if (bot.files.size() > 1) throw Refusal(Message{"cli.bots.several_files", {{"bot", bot.name}, {"game", game.name}}});
  bot.files.front().content.source().copy_to(print_raw);
}

ExitStatus list_bots(const Arguments& arguments) {
  const games::Game game = find_chosen_game(arguments);
  if (const auto name = arguments.text("--source")) {
    print_source(game, *name);
    return ExitStatus::done;
  }
  Json list = Json::array();
  TextTable table(headings({"bot", "style"}));
  for (const games::HouseBot& bot : game.house_bots) {
    list.push_back({{"name", bot.name}, {"bot", bot.full_name()}, {"game", game.name}, {"style", bot.style.text()}});
    table.add({bot.full_name(), say(bot.style)});
  }
  return print_result(arguments, list, table);
}

}  // namespace

void add_bot_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kJsonOption}};
  define("check", check_bot, "cli.help.check", "mybot.cpp")
      .takes({kBotArgument, game_option(), kSetOption})
      .takes({{"--league NAME", "cli.help.check.league"}, kDataOption, kSandboxOption});
  define("bots", list_bots, "cli.help.bots", "--source starter > mybot.cpp")
      .takes({game_option(), {"--source NAME", "cli.help.bots.source"}, kDataOption});
}

}  // namespace liga::cli
