#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/core/text.hpp"
#include "liga/league/exports/csv.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "output/league_output.hpp"
#include "output/match_report.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

// A long list of matches is printed in parts of this many rows, to keep its memory small.
constexpr std::size_t kRowsAtOnce = 5000;

// Returns "table", "json" or "csv", as --format or --json chooses.
std::string chosen_format(const Arguments& arguments) {
  std::string format = arguments.choice("--format", {"table", "json", "csv"});
  if (format != "json") arguments.expect_at_most_one({"--json", "--format"});
  return arguments.has("--json") ? "json" : format;
}

// Returns the round or the ladder that was asked for. No series means the whole season.
std::optional<Series> chosen_series(const Arguments& arguments, LeagueContext& context) {
  arguments.expect_at_most_one({"--round", "--ladder"});
  if (const auto number = arguments.number("--round", 1))
    return league::round_numbered(context.database(), context.league.id, *number);
  if (arguments.has("--ladder"))
    return league::present_series(context.database(), context.league.id, Series::Kind::ladder);
  return std::nullopt;
}

std::string title_of(const League& whole, const std::optional<Series>& series) {
  if (!series) return whole.name + ", the season";
  if (series->kind == Series::Kind::ladder) return whole.name + ", the ladder";
  return fmt::format("{}, round {} ({}{}{})", whole.name, series->number, name_of(series->status),
                     series->friendly ? ", friendly" : "", series->seeded ? ", dealt from a seed" : "");
}

ExitStatus show_standings(const Arguments& arguments) {
  const std::string format = chosen_format(arguments);
  LeagueContext context(arguments, DataDirectory::For::reading);
  const std::optional<Series> series = chosen_series(arguments, context);
  const auto table =
      league::rated_table(context.database(), {context.league.id, series ? std::optional(series->id) : std::nullopt});
  const bool chances = arguments.has("--chances");
  if (format == "json")
    print_json(league::json_of(table, chances ? league::Chances::include : league::Chances::leave_out));
  if (format == "csv") print_raw(with_chosen_separator(arguments, league::csv_of(table)));
  if (format == "table") {
    print(title_of(context.league, series) + "\n\n");
    print_standings(table);
    if (chances) print_chances(table);
  }
  return ExitStatus::done;
}

std::vector<std::string> row_of(const ListedMatch& match) {
  const Result& result = match.result;
  std::vector<std::string> notes;
  for (const BotResult& bot : result.bots) {
    if (bot.fault) notes.push_back(fault_summary(bot, *bot.fault));
  }
  if (!result.sandboxed) notes.emplace_back("sandbox off");
  return {std::to_string(number_of(match.id)),
          match.round ? std::to_string(*match.round) : std::string(name_of(match.kind)),
          std::to_string(result.fixture),
          std::to_string(result.leg),
          join(names_in(result), " v "),
          score_of(result),
          std::to_string(result.deals),
          join(notes, "; ")};
}

ExitStatus list_matches(const Arguments& arguments) {
  const std::string format = chosen_format(arguments);
  LeagueContext context(arguments, DataDirectory::For::reading);
  MatchFilter filter{.league = context.league.id, .only_faults = arguments.has("--faults")};
  if (const auto series = chosen_series(arguments, context)) filter.series = series->id;
  if (const auto name = arguments.text("--entrant"))
    filter.entrant = league::entrant_named(context.database(), context.league.id, *name).id;

  JsonArrayPrinter list;
  TextTable table({"Id", "Round", "Fixture", "Leg", "Bots", "Score", "Deals", "Notes"});
  bool any = false;
  if (format == "csv")
    print_raw(with_chosen_separator(arguments, league::csv_header_of_matches(context.database(), context.league.id)));
  league::for_each_match(context.database(), filter, [&](const ListedMatch& match) {
    any = true;
    if (format == "json") list.add(league::json_of(match));
    if (format == "csv") print_raw(with_chosen_separator(arguments, league::csv_of(match)));
    if (format == "table") table.add(row_of(match));
    if (table.unprinted() == kRowsAtOnce) table.print();
  });
  if (format == "json") list.end();
  if (format == "table") any ? table.print() : print("There is no such match.\n");
  return ExitStatus::done;
}

}  // namespace

void add_result_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kSemicolonsOption, kDataOption, kLeagueOption, kJsonOption}};
  constexpr Parameter kFormat{"--format FORMAT", "The form of the output: table, json or csv (default: table)"};
  define("standings", show_standings, "Print the table of the season, a round or the ladder",
         "--round 2 --format csv > round2.csv")
      .takes("--round N", "Print this round's table")
      .takes("--ladder", "Print the ladder's table")
      .takes("--chances", "Add, for each pair, the chance that one is truly stronger")
      .takes({kFormat});
  define("matches", list_matches, "List matches", "--entrant Ala --faults")
      .takes("--round N", "List only this round's matches")
      .takes("--ladder", "List only the ladder's matches")
      .takes("--entrant NAME", "List only this entrant's matches")
      .takes("--faults", "List only matches with a fault; with --entrant, only with that entrant's fault")
      .takes({kFormat});
}

}  // namespace liga::cli
