#include "commands/leagues/round_commands.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/core/text.hpp"
#include "liga/daemon/running.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/leagues/calendar.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "output/league_output.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

// Warns of a round's fixtures that were set aside, with the reason for the first of them.
void warn_of_set_aside(LeagueContext& context, const Series& round) {
  for (const SetAside& fixture : league::fixtures_set_aside(context.database(), context.league.id)) {
    if (fixture.series != round.id) continue;
    const std::string how_to_count =
        round.is_incomplete() && !round.friendly && !round.counts_incomplete
            ? fmt::format(" Until then the round is left out of the season; `liga round accept {}` counts it as it is.",
                          round.number)
            : "";
    return print_stderr(fmt::format(
        "liga: round {} has {} set aside, the first because: {}. `liga round retry {}` plays them again.{}\n",
        round.number, counted(round.set_aside, "fixture"), fixture.reason, round.number, how_to_count));
  }
}

// Plays a queued round, unless --no-wait was given, and prints how it stands.
ExitStatus play_and_print_round(const Arguments& arguments, LeagueContext& context, LocalMachine& machine,
                                Series round) {
  const bool wait = !arguments.has("--no-wait");
  try {
    if (wait) round = play_round(context.data, machine, round);
  } catch (...) {
    print_stderr(fmt::format(
        "liga: round {0} is unfinished. `liga run` carries on with it, and `liga round cancel {0}` cancels it.\n",
        round.number));
    throw;
  }
  const auto table = [&] { return league::rated_table(context.database(), {context.league.id, round.id}); };
  if (arguments.has("--json")) {
    Json object = league::json_of(round);
    object.update(league::json_of(table()));
    object["round"] = round.number;
    print_json(object);
  } else if (!wait) {
    print(fmt::format("Round {} is queued. The daemon will play it, or `liga run` will.\n", round.number));
  } else {
    print(fmt::format("Round {} of {} is {}: {}{}.\n\n", round.number, context.league.name, name_of(round.status),
                      round.note.empty() ? counted(round.played, "fixture") : round.note,
                      round.seeded ? ", dealt from a seed" : ""));
    print_standings(table());
  }
  warn_of_set_aside(context, round);
  return !wait || (round.status == Series::Status::finished && round.set_aside == 0) ? ExitStatus::done
                                                                                     : ExitStatus::refused;
}

ExitStatus start_round(const Arguments& arguments) {
  LocalMachine machine = LocalMachine::configured(arguments);
  const league::RoundOptions options{arguments.number("--repeat", 1, league::kMostRepeat), arguments.text("--seed"),
                                     arguments.has("--friendly")};
  LeagueContext context(arguments, DataDirectory::For::updating);
  return play_and_print_round(arguments, context, machine,
                              league::start_round(context.database(), context.league.id, options));
}

ExitStatus list_rounds(const Arguments& arguments) {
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
  for (const Series& round : rounds) warn_of_set_aside(context, round);
  return ExitStatus::done;
}

Series chosen_round(const Arguments& arguments, LeagueContext& context) {
  return league::round_numbered(context.database(), context.league.id, arguments.number("N", 1).value_or(0));
}

std::string season_effect_of(const Series& round) {
  if (round.open()) return "`liga run` or the daemon will play the rest";
  return round.counts_for_season() ? "counts for the season" : "does not count for the season";
}

template <void (*kChange)(league::Database&, SeriesId)>
ExitStatus change_round(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::updating);
  kChange(context.database(), chosen_round(arguments, context).id);
  const Series round = chosen_round(arguments, context);
  print_result(arguments, league::json_of(round),
               fmt::format("Round {} is {}, and {}.\n", round.number, name_of(round.status), season_effect_of(round)));
  warn_of_set_aside(context, round);
  return ExitStatus::done;
}

ExitStatus retry_round(const Arguments& arguments) {
  LocalMachine machine = LocalMachine::configured(arguments);
  LeagueContext context(arguments, DataDirectory::For::updating);
  const Series round = chosen_round(arguments, context);
  if (league::retry_set_aside(context.database(), round.id) == 0)
    throw Refusal(fmt::format("round {} has no fixture to retry", round.number));
  return play_and_print_round(arguments, context, machine, chosen_round(arguments, context));
}

}  // namespace

Series play_round(DataDirectory& data, LocalMachine& machine, const Series& round) {
  ProgressBar progress("fixtures");
  daemon::run_until_done(data, machine.slots, machine.resources(), {.round = round.id}, [&] {
    const Series now = league::series_by_id(data.database(), round.id);
    progress.show(now.played + now.set_aside, now.planned);
  });
  return league::series_by_id(data.database(), round.id);
}

void add_round_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kLeagueOption, kJsonOption}};
  constexpr Parameter kNumber{"N", "The round's number"};
  constexpr Parameter kNoWait{"--no-wait", "Queue the round, and do not wait for it to be played"};
  define("round start", start_round, "Freeze the current submissions and play a round", "--repeat 10")
      .takes("--repeat N", "How many fixtures each pair plays (default: the league's setting 'repeat')")
      .takes("--seed TEXT", "Deal the cards from this text and not from a random secret; the round is marked as seeded")
      .takes("--friendly", "Leave the round out of the season")
      .takes({kJobsOption, kNoWait, kSandboxOption});
  define("round list", list_rounds, "List the rounds");
  define("round cancel", change_round<league::cancel_round>, "Stop a round that has not ended", "3").takes({kNumber});
  define("round annul", change_round<league::annul_round>, "Take a round out of the season", "3").takes({kNumber});
  define("round restore", change_round<league::restore_round>, "Undo the annulment or cancellation of a round", "3")
      .takes({kNumber});
  define("round accept", change_round<league::accept_incomplete_round>,
         "Count a round although some of its fixtures could not be played", "3")
      .takes({kNumber});
  define("round retry", retry_round, "Play a round's fixtures that were set aside", "3")
      .takes({kNumber, kJobsOption, kNoWait, kSandboxOption});
}

}  // namespace liga::cli
