#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/core/message.hpp"
#include "liga/core/text.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "output/report.hpp"
#include "output/terminal.hpp"
#include "round_play.hpp"

namespace liga::cli {
namespace {

using league::DataDirectory;

void tell_set_aside(LeagueContext& context, const Series& round) {
  for (const SetAside& fixture : league::fixtures_set_aside(context.database(), context.league.id)) {
    if (fixture.series != round.id) continue;
    const std::string how_to_count =
        round.is_incomplete() && !round.friendly && !round.counts_incomplete
            ? fmt::format(" Until then the round is left out of the season; `liga round accept {}` counts it as it is.",
                          round.number)
            : "";
    return tell(fmt::format(
        "liga: round {} has {} set aside, the first because: {}. `liga round retry {}` plays them again.{}\n",
        round.number, counted(round.set_aside, "fixture"), fixture.reason, round.number, how_to_count));
  }
}

Status see_to_the_end(const Arguments& arguments, LeagueContext& context, LocalMachine& machine, Series round) {
  const bool wait = !arguments.has("--no-wait");
  try {
    if (wait) round = play_round(context.data, machine, round);
  } catch (...) {
    tell(fmt::format(
        "liga: round {0} is unfinished. `liga run` carries on with it, and `liga round cancel {0}` drops it.\n",
        round.number));
    throw;
  }
  const league::RatedTable table = league::rated_table(context.database(), {context.league.id, round.id});
  if (arguments.has("--json")) {
    Json object = league::json_of(round);
    object.update(league::json_of(table));
    object["round"] = round.number;
    print_json(object);
  } else if (!wait) {
    print(fmt::format("Round {} is queued. The daemon will play it, or `liga run` will.\n", round.number));
  } else {
    print(fmt::format("Round {} of {} is {}: {}{}.\n\n", round.number, context.league.name, name_of(round.status),
                      round.note.empty() ? counted(round.played, "fixture") : round.note,
                      round.seeded ? ", dealt from a seed" : ""));
    print_standings(table);
  }
  tell_set_aside(context, round);
  return !wait || (round.status == Series::Status::finished && round.set_aside == 0) ? Status::done : Status::refused;
}

Status start(const Arguments& arguments) {
  LocalMachine machine = LocalMachine::configured(arguments);
  const league::RoundOptions options{arguments.number("--repeat", 1, league::kMostRepeat), arguments.text("--seed"),
                                     arguments.has("--friendly")};
  LeagueContext context(arguments, DataDirectory::For::updating);
  return see_to_the_end(arguments, context, machine,
                        league::start_round(context.database(), context.league.id, options));
}

Status list_rounds(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  const std::vector<Series> rounds = league::rounds_of(context.database(), context.league.id);
  Json all = Json::array();
  const league::Calendar calendar = league::calendar_of(context.database(), context.league.settings);
  TextTable table({"Round", "Status", "Started", "Fixtures", "Notes"});
  for (const Series& round : rounds) {
    all.push_back(league::json_of(round));
    std::vector<std::string> notes = {round.friendly ? "friendly" : "", round.seeded ? "seeded" : "", round.note,
                                      round.set_aside > 0 ? fmt::format("{} set aside", round.set_aside) : ""};
    std::erase(notes, "");
    table.add({std::to_string(round.number), std::string(name_of(round.status)),
               calendar.say(round.started_at, Locale::en), fmt::format("{}/{}", round.played, round.planned),
               join(notes, ", ")});
  }
  if (arguments.has("--json")) {
    print_json(all);
  } else {
    rounds.empty() ? print("There has been no round yet. `liga round start` plays one.\n") : table.print();
  }
  for (const Series& round : rounds) tell_set_aside(context, round);
  return Status::done;
}

Series chosen_round(const Arguments& arguments, LeagueContext& context) {
  return league::round_numbered(context.database(), context.league.id, arguments.number("N", 1).value_or(0));
}

std::string standing_of(const Series& round) {
  if (round.open()) return "`liga run` or the daemon plays the rest";
  return round.counts_for_season() ? "counts for the season" : "counts for nothing";
}

template <void (*kChange)(league::Database&, SeriesId)>
Status change_round(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::updating);
  kChange(context.database(), chosen_round(arguments, context).id);
  const Series round = chosen_round(arguments, context);
  arguments.has("--json")
      ? print_json(league::json_of(round))
      : print(fmt::format("Round {} is {}, and {}.\n", round.number, name_of(round.status), standing_of(round)));
  tell_set_aside(context, round);
  return Status::done;
}

Status retry(const Arguments& arguments) {
  LocalMachine machine = LocalMachine::configured(arguments);
  LeagueContext context(arguments, DataDirectory::For::updating);
  const Series round = chosen_round(arguments, context);
  if (league::retry_set_aside(context.database(), round.id) == 0)
    throw Refusal(fmt::format("round {} has no fixture to retry", round.number));
  return see_to_the_end(arguments, context, machine, chosen_round(arguments, context));
}

}  // namespace

Series play_round(DataDirectory& data, LocalMachine& machine, const Series& round) {
  Progress progress("fixtures");
  daemon::run_until_done(data, machine.slots, machine.resources(), {.round = round.id}, [&] {
    const Series now = league::series_with(data.database(), round.id);
    progress.show(now.played + now.set_aside, now.planned);
  });
  return league::series_with(data.database(), round.id);
}

std::vector<Command> round_commands() {
  const Parameter number{"N", "", "The round's number", Parameter::Count::required};
  const Parameter no_wait{"--no-wait", "", "Only queue it"};
  return {
      {"round start",
       "Freeze the current submissions and play a round",
       "liga round start --repeat 10",
       {{"--repeat", "N", "Fixtures for each pair (default: the league's repeat)"},
        {"--seed", "TEXT", "Deal from this and not from a random secret; the round is marked so"},
        {"--friendly", "", "Let it count for nothing"},
        jobs_option(),
        no_wait,
        data_option(),
        league_option(),
        sandbox_option(),
        json_option()},
       start},
      {"round list",
       "List the rounds",
       "liga round list",
       {data_option(), league_option(), json_option()},
       list_rounds},
      {"round cancel",
       "Stop a round that has not ended",
       "liga round cancel 3",
       {number, data_option(), league_option(), json_option()},
       change_round<league::cancel_round>},
      {"round annul",
       "Take a round out of the season",
       "liga round annul 3",
       {number, data_option(), league_option(), json_option()},
       change_round<league::annul_round>},
      {"round restore",
       "Undo the annulment or cancellation of a round",
       "liga round restore 3",
       {number, data_option(), league_option(), json_option()},
       change_round<league::restore_round>},
      {"round accept",
       "Count a round although some of its fixtures could not be played",
       "liga round accept 3",
       {number, data_option(), league_option(), json_option()},
       change_round<league::count_incomplete_round>},
      {"round retry",
       "Play a round's fixtures that were set aside",
       "liga round retry 3",
       {number, jobs_option(), no_wait, data_option(), league_option(), sandbox_option(), json_option()},
       retry},
  };
}

}  // namespace liga::cli
