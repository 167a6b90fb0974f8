#include <nlohmann/json.hpp>

#include "arguments/game_choice.hpp"
#include "commands/commands.hpp"
#include "commands/leagues/round_commands.hpp"
#include "commands/site/serving.hpp"
#include "liga/core/text.hpp"
#include "liga/league/accounts/accounts.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/leagues/notice.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "liga/league/rounds/troubles.hpp"
#include "liga/league/setup/league_changes.hpp"
#include "liga/league/submissions/submissions.hpp"
#include "output/league_output.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

// The demo plays several short rounds, so that the ranks change from round to round.
constexpr int kDemoRounds = 5;

void enter_house_bots(DataDirectory& data, LocalMachine& machine, const League& house) {
  const games::Game& game = known_games().of(house.game);
  std::vector<admission::Upload> uploads;
  for (const games::HouseBot& bot : game.house_bots) uploads.push_back(admission::Upload::of(bot));
  // Admission builds one program at a time. Building them all at once here puts them in the cache for it.
  for (const admission::BuildResult& built :
       admission::build_all(machine.programs, machine.protection, game, uploads)) {
    if (!built.program) throw Refusal(Message{"cli.demo.no_build", {{"reasons", say_all(built.refusal)}}});
  }
  for (const games::HouseBot& bot : game.house_bots) league::enter_house_bot(data.database(), house, bot.name);
  // A game's only house bot plays a copy of itself.
  if (uploads.size() == 1)
    league::submit(data.database(), house.id, game.house_bots.front().name + "-2", uploads.front(), {});
}

// Returns the number of fixtures that were played.
std::int64_t play_rounds(DataDirectory& data, LocalMachine& machine, const League& house) {
  std::int64_t fixtures = 0;
  for (int number = 1; number <= kDemoRounds; ++number) {
    const Series round = play_round(data, machine, league::start_round(data.database(), house.id, {.repeat = 1}));
    if (const auto kept = league::last_judge_failure(data.database(), house.id)) throw JudgeError(kept->second);
    if (round.status != Series::Status::finished || round.set_aside > 0) throw HostError(Message{"cli.demo.no_round"});
    fixtures += round.played;
  }
  return fixtures;
}

// The demo listens on any free port by default, because a real league may be using the usual one.
Settings demo_configuration(const Arguments& arguments) {
  Settings configuration = Settings::of(daemon::configuration_definitions());
  daemon::set_configured(configuration, "listen", "127.0.0.1:0");
  return with_flags_applied(arguments, configuration);
}

void serve_demo(const Arguments& arguments, DataDirectory& data, const LocalMachine& machine, const League& house) {
  const Settings configuration = demo_configuration(arguments);
  const std::string password = league::first_password();
  const Account organiser = league::add_account(
      data.database(), {.name = "organiser", .password = password, .role = Account::Role::organiser},
      league::AccountCreator::organiser);
  league::set_notice(data.database(),
                     {Message{"demo.announcement"}.text() + '\n' + Message{"demo.announcement"}.text(Locale::pl), ""});
  league::add_schedule(data.database(), house, {.at = "in 10m", .every = "10m", .repeat = 1}, time_now());
  run_daemon(data, configuration, machine, [&](const Address& address) {
    const std::string text =
        '\n' + say_line("cli.demo.site",
                        {{"url", site_url(configuration, address)}, {"name", organiser.name}, {"password", password}});
    arguments.has("--json") ? print_stderr(text) : print(text);
    flush_output();
  });
}

// Says how to play a copy of the starter, or else of a house bot, against the best of the house.
std::string next_steps(const Arguments& arguments, const games::Game& game, const std::string& winner) {
  const std::vector<games::Starter> starters = games::starters(game, terminal_locale());
  const games::HouseBot& first = game.house_bots.front();
  if (starters.empty() && first.files.size() > 1) return "";
  const fs::path copied = starters.empty() ? first.files.front().path : starters.front().path;
  const std::string which =
      &game == &known_games().default_game() ? "" : " --game " + shell_word(arguments.required("--game"));
  const std::string opponent = game.house_bots.size() == 1 ? first.name : winner;
  std::string opponents;
  for (std::int64_t seat = 1; seat < std::max<std::int64_t>(game.fewest_entrants({}), 2); ++seat)
    opponents += " house:" + opponent;
  return '\n' + say_line("cli.demo.next", {{"game", which},
                                           {"source", starters.empty() ? first.name : "starter"},
                                           {"file", "mybot" + copied.extension().string()},
                                           {"opponents", opponents}});
}

ExitStatus demo(const Arguments& arguments) {
  (void)demo_configuration(arguments);  // refuses a bad --listen before any round is played
  const games::Game& game = chosen_game(arguments);
  if (game.house_bots.empty()) throw Refusal(Message{"cli.demo.no_house_bots", {{"game", game.name}}});
  LocalMachine machine(arguments);
  const TemporaryFolder scratch;
  DataDirectory data(scratch.path(), known_games(), DataDirectory::For::writing);
  const League house = league::create_league(data.database(), game.name, game, game.demo_settings);
  print_stderr(say_line("cli.demo.start",
                        {{"bots", std::ssize(game.house_bots)}, {"rounds", kDemoRounds}, {"game", game.name}}));
  enter_house_bots(data, machine, house);
  const std::int64_t fixtures = play_rounds(data, machine, house);

  const league::RatedTable table = league::rated_table(data.database(), {house.id});
  if (arguments.has("--json")) {
    print_json(league::json_of(table));
  } else {
    print(say_line(game.sentence_code("cli.demo.played"), {{"fixtures", fixtures}}) + '\n');
    print_standings(table);
    print(next_steps(arguments, game, table.rows.front().name));
  }
  if (arguments.has("--listen") || (output_is_terminal() && !arguments.has("--json")))
    serve_demo(arguments, data, machine, house);
  return ExitStatus::done;
}

}  // namespace

void add_demo_command(CommandList& commands) {
  const CommandDefiner define{commands, {kJobsOption, kSandboxOption, kJsonOption}};
  define("demo", demo, "cli.help.demo", "--listen 127.0.0.1:8080")
      .takes("--listen HOST:PORT", "cli.help.demo.listen")
      .takes({game_option(), kDataOption});
}

}  // namespace liga::cli
