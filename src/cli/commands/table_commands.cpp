#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/core/text.hpp"
#include "liga/league/exports/csv.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "options.hpp"
#include "output/report.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

using league::DataDirectory;

constexpr std::size_t kRowsAtOnce = 5000;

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

Status standings(const Arguments& arguments) {
  const std::string format = chosen_format(arguments);
  LeagueContext context(arguments, DataDirectory::For::reading);
  const std::optional<Series> series = chosen_series(arguments, context);
  const auto table =
      league::rated_table(context.database(), {context.league.id, series ? std::optional(series->id) : std::nullopt});
  const bool chances = arguments.has("--chances");
  if (format == "json")
    print_json(league::json_of(table, chances ? league::Chances::include : league::Chances::leave_out));
  if (format == "csv") print_exactly(chosen_csv(arguments, league::csv_of(table)));
  if (format == "table") {
    print(title_of(context.league, series) + "\n\n");
    print_standings(table);
    if (chances) print_chances(table);
  }
  return Status::done;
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

Status matches(const Arguments& arguments) {
  const std::string format = chosen_format(arguments);
  LeagueContext context(arguments, DataDirectory::For::reading);
  MatchFilter filter{.league = context.league.id, .only_faults = arguments.has("--faults")};
  if (const auto series = chosen_series(arguments, context)) filter.series = series->id;
  if (const auto name = arguments.text("--entrant"))
    filter.entrant = league::entrant_named(context.database(), context.league.id, *name).id;

  JsonList list;
  TextTable table({"Id", "Round", "Fixture", "Leg", "Bots", "Score", "Deals", "Notes"});
  bool any = false;
  if (format == "csv")
    print_exactly(chosen_csv(arguments, league::csv_header_of_matches(context.database(), context.league.id)));
  league::for_each_match(context.database(), filter, [&](const ListedMatch& match) {
    any = true;
    if (format == "json") list.add(league::json_of(match));
    if (format == "csv") print_exactly(chosen_csv(arguments, league::csv_of(match)));
    if (format == "table") table.add(row_of(match));
    if (table.unprinted() == kRowsAtOnce) table.print();
  });
  if (format == "json") list.end();
  if (format == "table") any ? table.print() : print("There is no such match.\n");
  return Status::done;
}

Status rebuild(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), known_games(), DataDirectory::For::updating);
  const bool were_right = league::rebuild_tables(data.database());
  arguments.has("--json")
      ? print_json({{"changed", !were_right}})
      : print(were_right ? "The tables were already the sums of their matches.\n" : "The tables have been mended.\n");
  return Status::done;
}

}  // namespace

Command standings_command() {
  return {"standings",
          "Print the season's table, a round's or the ladder",
          "liga standings --round 2 --format csv > round2.csv",
          {{"--round", "N", "One round"},
           {"--ladder", "", "The ladder"},
           {"--chances", "", "Add, for each pair, the chance that one is truly stronger"},
           format_option(),
           semicolons_option(),
           data_option(),
           league_option(),
           json_option()},
          standings};
}

Command matches_command() {
  return {"matches",
          "List matches",
          "liga matches --entrant Ala --faults",
          {{"--round", "N", "Only this round's"},
           {"--ladder", "", "Only the ladder's"},
           {"--entrant", "NAME", "Only this entrant's"},
           {"--faults", "", "Only those with a fault; with --entrant, a fault of its own"},
           format_option(),
           semicolons_option(),
           data_option(),
           league_option(),
           json_option()},
          matches};
}

Command rebuild_command() {
  return {"rebuild",
          "Make every table again from the stored matches",
          "liga rebuild",
          {data_option(), json_option()},
          rebuild};
}

}  // namespace liga::cli
