#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/core/message.hpp"
#include "liga/league/accounts/accounts.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/leagues/notice.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "liga/league/setup/league_changes.hpp"
#include "output/report.hpp"
#include "output/terminal.hpp"
#include "round_play.hpp"
#include "serving.hpp"

namespace liga::cli {
namespace {

using league::DataDirectory;

// Short rounds, so that places change between them.
constexpr int kRounds = 5;

void enter_house_bots(DataDirectory& data, LocalMachine& machine, const League& house) {
  const games::Game& game = known_games().named(house.game);
  std::vector<admission::Upload> uploads;
  std::ranges::transform(game.house_bots, std::back_inserter(uploads), admission::Upload::of);
  // Admission takes them one at a time, and will find them in the cache.
  for (const admission::Built& built : admission::build_all(machine.programs, machine.protection, game, uploads)) {
    if (!built.program) throw Refusal("a house bot does not build. " + text_of(built.refusal));
  }
  for (const games::HouseBot& bot : game.house_bots) league::enter_house_bot(data.database(), house, bot.name);
}

// Gives the number of fixtures.
std::int64_t play_rounds(DataDirectory& data, LocalMachine& machine, const League& house) {
  std::int64_t fixtures = 0;
  for (int number = 1; number <= kRounds; ++number) {
    const Series round = play_round(data, machine, league::start_round(data.database(), house.id, {.repeat = 1}));
    if (round.status != Series::Status::finished || round.set_aside > 0)
      throw HostError("a round could not be played; `liga doctor` says what is missing");
    fixtures += round.played;
  }
  return fixtures;
}

// The usual port may be a real league's.
Settings configuration_for(const Arguments& arguments) {
  Settings configuration = Settings::of(daemon::configuration_definitions());
  daemon::set_configured(configuration, "listen", "127.0.0.1:0");
  return with_flags(arguments, configuration);
}

void serve(const Arguments& arguments, DataDirectory& data, const LocalMachine& machine, const League& house) {
  const Settings configuration = configuration_for(arguments);
  const std::string password = league::first_password();
  const Account organiser = league::add_account(
      data.database(), {.name = "organiser", .password = password, .role = Account::Role::organiser},
      league::Creator::organiser);
  league::set_notice(data.database(),
                     {Message{"demo.announcement"}.text() + '\n' + Message{"demo.announcement"}.text(Locale::pl), ""});
  league::add_schedule(data.database(), house, {.at = "in 10m", .every = "10m", .repeat = 1}, time_now());
  run_daemon(data, configuration, machine, [&](const Address& address) {
    const std::string text = fmt::format(
        "\nSite:       {}\nOrganiser:  {}\nPassword:   {}\n\nCtrl+C stops it, and the league is then gone.\n",
        url_of(configuration, address), organiser.name, password);
    arguments.has("--json") ? tell(text) : print(text);
    flush_output();
  });
}

Status demo(const Arguments& arguments) {
  (void)configuration_for(arguments);
  const games::Game& game = chosen_game(arguments);
  LocalMachine machine(arguments);
  const TemporaryFolder scratch;
  DataDirectory data(scratch.path(), known_games(), DataDirectory::For::writing);
  const League house = league::create_league(data.database(), game.name, game, game.demo_settings);
  tell(fmt::format("Building {} house bots, and playing {} rounds of {}.\n", game.house_bots.size(), kRounds,
                   game.name));
  enter_house_bots(data, machine, house);
  const std::int64_t fixtures = play_rounds(data, machine, house);

  const league::RatedTable table = league::rated_table(data.database(), {house.id});
  if (arguments.has("--json")) {
    print_json(league::json_of(table));
  } else {
    print(fmt::format("{}, each played once for every seating with the same cards:\n\n", counted(fixtures, "fixture")));
    print_standings(table);
    const std::string which = &game == &known_games().default_game() ? "" : " --game " + game.name;
    print(
        fmt::format("\nTo try a bot of your own:\n  liga bots{0} --source starter > mybot.cpp\n  liga match{0} "
                    "mybot.cpp house:{1}\n",
                    which, table.rows.front().name));
  }
  if (arguments.has("--listen") || (output_is_terminal() && !arguments.has("--json")))
    serve(arguments, data, machine, house);
  return Status::done;
}

}  // namespace

Command demo_command() {
  return {"demo",
          "Play the house bots in a scratch league, and serve its site",
          "liga demo --listen 127.0.0.1:8080",
          {game_option(),
           {"--listen", "HOST:PORT", "Serve here, even with no terminal (default: a free port of 127.0.0.1)"},
           jobs_option(),
           sandbox_option(),
           json_option()},
          demo};
}

}  // namespace liga::cli
