#include <nlohmann/json.hpp>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/core/text.hpp"
#include "liga/league/exports/csv.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "output/league_output.hpp"
#include "output/match_report.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

// A long list of matches is printed in parts of this many rows, to keep its memory small.
constexpr std::size_t kRowsAtOnce = 5000;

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
  if (!series) return say("cli.standings.of_season", {{"league", whole.name}});
  if (series->kind == Series::Kind::ladder) return say("cli.standings.of_ladder", {{"league", whole.name}});
  std::vector<std::string> remarks = {say_word("round", name_of(series->status))};
  if (series->friendly) remarks.push_back(say("cli.round.friendly"));
  if (series->has_chosen_secret) remarks.push_back(say("cli.round.from_seed"));
  return say("cli.standings.of_round",
             {{"league", whole.name}, {"round", series->number}, {"remarks", join(remarks, ", ")}});
}

ExitStatus show_standings(const Arguments& arguments) {
  const std::string format = chosen_format(arguments);
  LeagueContext context(arguments, DataDirectory::For::reading);
  const std::optional<Series> series = chosen_series(arguments, context);
  const auto table =
      league::rated_table(context.database(), {context.league.id, series ? std::optional(series->id) : std::nullopt});
  const bool chances = arguments.has("--chances");
  if (format == "json")
    print_json(league::json_of(table, chances ? league::ChanceFigures::include : league::ChanceFigures::leave_out));
  if (format == "csv") print_raw(with_chosen_separator(arguments, league::csv_of(table, terminal_locale())));
  if (format == "table") {
    print(title_of(context.league, series) + "\n\n");
    print_standings(table);
    if (chances) print_chances(table);
  }
  return ExitStatus::done;
}

std::vector<std::string> row_of(const games::Game& game, const ListedMatch& match) {
  const MatchResult& result = match.result;
  std::vector<std::string> notes;
  for (const BotResult& bot : result.bots) {
    if (bot.fault) notes.push_back(fault_summary(game, bot, *bot.fault));
  }
  if (!result.sandboxed()) notes.push_back(say("cli.matches.unsandboxed"));
  return {std::to_string(number_of(match.id)),
          match.round ? std::to_string(*match.round) : say_word("series", name_of(match.kind)),
          std::to_string(result.fixture),
          std::to_string(result.leg),
          join(names_in(result), ' ' + say("cli.versus") + ' '),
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

  const games::Game& game = league::game_of(context.database(), context.league.game);
  JsonArrayPrinter list;
  TextTable table(
      headings({"id", "round", "fixture", "leg", "bots", "score", game.judged ? "turns" : "deals", "notes"}));
  bool any = false;
  if (format == "csv")
    print_raw(with_chosen_separator(
        arguments, league::csv_header_of_matches(context.database(), context.league.id, terminal_locale())));
  league::for_each_match(context.database(), filter, [&](const ListedMatch& match) {
    any = true;
    if (format == "json") list.add(league::json_of(match));
    if (format == "csv") print_raw(with_chosen_separator(arguments, league::csv_of(match, terminal_locale())));
    if (format == "table") table.add(row_of(game, match));
    if (table.unprinted() == kRowsAtOnce) table.print();
  });
  if (format == "json") list.end();
  if (format == "table") any ? table.print() : print(say_line("cli.matches.none"));
  return ExitStatus::done;
}

}  // namespace

void add_result_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kSemicolonsOption, kDataOption, kLeagueOption, kJsonOption}};
  constexpr Parameter kFormat{"--format FORMAT", "cli.help.result.format"};
  define("standings", show_standings, "cli.help.standings", "--round 2 --format csv > round2.csv")
      .takes("--round N", "cli.help.standings.round")
      .takes("--ladder", "cli.help.standings.ladder")
      .takes("--chances", "cli.help.standings.chances")
      .takes({kFormat});
  define("matches", list_matches, "cli.help.matches", "--entrant Ala --faults")
      .takes("--round N", "cli.help.matches.round")
      .takes("--ladder", "cli.help.matches.ladder")
      .takes("--entrant NAME", "cli.help.matches.entrant")
      .takes("--faults", "cli.help.matches.faults")
      .takes({kFormat});
}

}  // namespace liga::cli
