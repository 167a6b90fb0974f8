#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/core/text.hpp"
#include "liga/league/json.hpp"
#include "liga/league/rounds.hpp"
#include "liga/league/standings.hpp"
#include "report.hpp"
#include "round_play.hpp"
#include "terminal.hpp"

namespace liga::cli {
namespace {

Status demo(const Arguments& arguments) {
  Machine machine(arguments);
  const TemporaryFolder scratch;
  league::DataDirectory data(scratch.path(), league::DataDirectory::For::writing);
  const league::League house = league::choose_league(data.database(), std::nullopt);
  const games::Game& game = games::named(house.game);

  tell(fmt::format("Building {} house bots, and playing a round of {}.\n", game.house_bots.size(), game.name));
  std::vector<admission::Upload> uploads;
  std::ranges::transform(game.house_bots, std::back_inserter(uploads), admission::Upload::of);
  // Admission takes them one at a time, and will find them in the cache.
  for (const admission::Built& built : admission::build_all(machine.programs, machine.protection, uploads)) {
    if (!built.program) throw Refusal("a house bot does not build. " + text_of(built.refusal));
  }
  for (std::size_t i = 0; i < uploads.size(); ++i)
    league::submit(data.database(), house.id, game.house_bots[i].name, uploads[i], {});

  const league::Series round = play_round(data, machine, league::start_round(data.database(), house.id, {}));
  if (round.status != league::Series::Status::finished || round.set_aside > 0) {
    throw HostError("the round could not be played; `liga doctor` says what is missing");
  }
  const std::vector<Standing> table = league::standings(data.database(), house.id);
  if (arguments.has("--json")) {
    print_json(league::json_of(table));
    return Status::done;
  }
  print(fmt::format("{}, each a match and its mirror with the cards swapped:\n\n", counted(round.played, "fixture")));
  print_standings(table);
  print(
      "\nThat league is gone again. To try a bot of your own:\n  liga bots --source starter > mybot.cpp\n"
      "  liga match mybot.cpp house:" +
      table.front().name + '\n');
  return Status::done;
}

}  // namespace

Command demo_command() {
  return {"demo",
          "Play a round of the house bots in a scratch league",
          "liga demo",
          {jobs_option(), sandbox_option(), json_option()},
          demo};
}

}  // namespace liga::cli
