#include "commands/leagues/round_commands.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/core/text.hpp"
#include "liga/daemon/running.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/leagues/calendar.hpp"
#include "liga/league/rounds/round_lifecycle.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "output/game_output.hpp"
#include "output/league_output.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

// A round's note is stored in English. The sentence "round.note.<note>" translates it.
std::string note_of(const Series& round) { return say("cli.round.note", {{"note", round.note}}); }

// Warns of a round's fixtures that were set aside, with the reason for the first of them.
void warn_of_set_aside(LeagueContext& context, const Series& round) {
  for (const SetAside& fixture : league::fixtures_set_aside(context.database(), context.league.id)) {
    if (fixture.series != round.id) continue;
    Message warning{"cli.round.set_aside",
                    {{"round", round.number}, {"count", round.set_aside}, {"reason", fixture.reason}}};
    if (!round.is_incomplete() || round.friendly || round.counts_incomplete) return warn(warning);
    return warn({"cli.round.left_out", {{"warning", warning}, {"round", round.number}}});
  }
}

// Plays a queued round, unless --no-wait was given, and prints how it stands.
ExitStatus play_and_print_round(const Arguments& arguments, LeagueContext& context, LocalMachine& machine,
                                Series round) {
  const bool wait = !arguments.has("--no-wait");
  if (const auto awaited = league::awaited_round(context.database(), round))
    warn({"cli.cup.awaits", {{"round", *awaited}}});
  try {
    if (wait) round = play_round(context.data, machine, round);
  } catch (...) {
    warn({"cli.round.unfinished", {{"round", round.number}}});
    throw;
  }
  const auto table = [&] { return league::rated_table(context.database(), {context.league.id, round.id}); };
  if (arguments.has("--json")) {
    Json object = league::json_of(round);
    object.update(league::json_of(table()));
    object["round"] = round.number;
    print_json(object);
  } else if (!wait) {
    print(say_line("cli.round.queued", {{"round", round.number}}));
  } else {
    std::string outcome = round.note.empty() ? say("cli.round.fixtures", {{"count", round.played}}) : note_of(round);
    if (round.has_chosen_secret) outcome += ", " + say("cli.round.from_seed");
    print(say_line("cli.round.played", {{"round", round.number},
                                        {"league", context.league.name},
                                        {"status", std::string(name_of(round.status))},
                                        {"outcome", outcome}}));
    print("\n");
    if (league::is_cup(round) && round.planned > 0) {
      print_bracket(league::cup_of(context.database(), round));
      print("\n");
    }
    print_standings(table());
  }
  for (const Series& earlier : league::rounds_left_out_of_seeding(context.database(), round))
    warn_of_set_aside(context, earlier);
  warn_of_set_aside(context, round);
  if (round.set_aside > 0) report_judge_failure(context.database(), context.league.id);
  return !wait || (round.status == Series::Status::finished && round.set_aside == 0) ? ExitStatus::done
                                                                                     : ExitStatus::refused;
}

template <bool kIsCup>
ExitStatus start_round(const Arguments& arguments) {
  LocalMachine machine = LocalMachine::configured(arguments);
  const league::RoundOptions options{arguments.number("--repeat", 1, league::kMostRepeat), arguments.text("--seed"),
                                     arguments.has("--friendly"),
                                     kIsCup ? std::optional(chosen_cup(arguments)) : std::nullopt};
  LeagueContext context(arguments, DataDirectory::For::updating);
  return play_and_print_round(arguments, context, machine,
                              league::start_round(context.database(), context.league.id, options));
}

std::string season_effect_of(const Series& round) {
  if (round.open()) return say("cli.round.will_be_played");
  return round.counts_for_season() ? say("cli.round.counts") : say("cli.round.does_not_count");
}

ExitStatus show_cup(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  const auto round = league::chosen_cup(context.database(), context.league.id, arguments.number("N", 1));
  if (!round) {
    const auto undrawn = league::undrawn_cup(context.database(), context.league.id);
    throw Refusal(undrawn ? Message{"cli.cup.undrawn", {{"round", *undrawn}}} : Message{"cli.cup.none"});
  }
  const league::Cup cup = league::cup_of(context.database(), *round);
  if (arguments.has("--json")) return print_result(arguments, league::json_of(cup), "");
  print(say_line("cli.round.changed", {{"round", round->number},
                                       {"status", std::string(name_of(round->status))},
                                       {"effect", season_effect_of(*round)}}) +
        '\n');
  print_bracket(cup);
  return ExitStatus::done;
}

ExitStatus list_rounds(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  const std::vector<Series> rounds = league::rounds_of(context.database(), context.league.id);
  Json all = Json::array();
  const league::Calendar calendar = league::calendar_of(context.database(), context.league.settings);
  TextTable table(headings({"round", "status", "started", "fixtures", "notes"}));
  for (const Series& round : rounds) {
    all.push_back(league::json_of(round));
    std::vector<std::string> notes = {
        league::is_cup(round) ? say_word("round", round.settings.word("pairing")) : "",
        round.friendly ? say("cli.round.friendly") : "", round.has_chosen_secret ? say("cli.round.seeded") : "",
        note_of(round), round.set_aside > 0 ? say("cli.round.count_set_aside", {{"count", round.set_aside}}) : ""};
    std::erase(notes, "");
    table.add({std::to_string(round.number), say_word("round", name_of(round.status)),
               calendar.say(round.started_at, terminal_locale()), fmt::format("{}/{}", round.played, round.planned),
               join(notes, ", ")});
  }
  if (arguments.has("--json")) {
    print_json(all);
  } else {
    rounds.empty() ? print(say_line("cli.round.none")) : table.print();
  }
  for (const Series& round : rounds) warn_of_set_aside(context, round);
  return ExitStatus::done;
}

Series chosen_round(const Arguments& arguments, LeagueContext& context) {
  return league::round_numbered(context.database(), context.league.id, arguments.number("N", 1).value_or(0));
}

template <void (*kChange)(league::Database&, SeriesId)>
ExitStatus change_round(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::updating);
  kChange(context.database(), chosen_round(arguments, context).id);
  const Series round = chosen_round(arguments, context);
  print_result(arguments, league::json_of(round),
               say_line("cli.round.changed", {{"round", round.number},
                                              {"status", std::string(name_of(round.status))},
                                              {"effect", season_effect_of(round)}}));
  warn_of_set_aside(context, round);
  return ExitStatus::done;
}

ExitStatus retry_round(const Arguments& arguments) {
  LocalMachine machine = LocalMachine::configured(arguments);
  LeagueContext context(arguments, DataDirectory::For::updating);
  const Series round = chosen_round(arguments, context);
  if (league::retry_set_aside(context.database(), round.id) == 0)
    throw Refusal(Message{"cli.round.nothing_to_retry", {{"round", round.number}}});
  return play_and_print_round(arguments, context, machine, chosen_round(arguments, context));
}

}  // namespace

CupChoice chosen_cup(const Arguments& arguments) {
  return {arguments.has("--double"), arguments.number("--top", 2, league::kMostInCup)};
}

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
  constexpr Parameter kNumber{"N", "cli.help.round.n"};
  constexpr Parameter kNoWait{"--no-wait", "cli.help.round.no_wait"};
  define("round start", start_round<false>, "cli.help.round_start", "--repeat 10")
      .takes("--repeat N", "cli.help.round_start.repeat")
      .takes("--seed TEXT", "cli.help.round_start.seed")
      .takes("--friendly", "cli.help.round_start.friendly")
      .takes({kJobsOption, kNoWait, kSandboxOption});
  define("cup start", start_round<true>, "cli.help.cup_start", "--top 8 --double")
      .takes({kTopOption, kDoubleOption})
      .takes("--repeat N", "cli.help.cup_start.repeat")
      .takes("--seed TEXT", "cli.help.round_start.seed")
      .takes("--friendly", "cli.help.round_start.friendly")
      .takes({kJobsOption, kNoWait, kSandboxOption});
  define("cup show", show_cup, "cli.help.cup_show").takes("[N]", "cli.help.cup_show.n");
  define("round list", list_rounds, "cli.help.round_list");
  define("round cancel", change_round<league::cancel_round>, "cli.help.round_cancel", "3").takes({kNumber});
  define("round annul", change_round<league::annul_round>, "cli.help.round_annul", "3").takes({kNumber});
  define("round restore", change_round<league::restore_round>, "cli.help.round_restore", "3").takes({kNumber});
  define("round accept", change_round<league::accept_incomplete_round>, "cli.help.round_accept", "3").takes({kNumber});
  define("round retry", retry_round, "cli.help.round_retry", "3")
      .takes({kNumber, kJobsOption, kNoWait, kSandboxOption});
}

}  // namespace liga::cli
