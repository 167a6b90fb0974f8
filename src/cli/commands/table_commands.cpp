#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/core/text.hpp"
#include "liga/league/csv.hpp"
#include "liga/league/json.hpp"
#include "liga/league/rounds.hpp"
#include "liga/store/totals.hpp"
#include "options.hpp"
#include "output/report.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

using league::DataDirectory;
using league::Listed;
using league::Series;

constexpr std::size_t kRowsAtOnce = 5000;

std::optional<Series> chosen_series(const Arguments& arguments, Place& place) {
  arguments.expect_at_most_one({"--round", "--ladder"});
  if (const auto number = arguments.number("--round", 1))
    return league::round_numbered(place.database(), place.league.id, *number);
  if (arguments.has("--ladder")) return league::present_series(place.database(), place.league.id, Series::Kind::ladder);
  return std::nullopt;
}

std::string title_of(const league::League& whole, const std::optional<Series>& series) {
  if (!series) return whole.name + ", the season";
  if (series->kind == Series::Kind::ladder) return whole.name + ", the ladder";
  return fmt::format("{}, round {} ({}{}{})", whole.name, series->number, name_of(series->status),
                     series->friendly ? ", friendly" : "", series->seeded ? ", dealt from a seed" : "");
}

Status standings(const Arguments& arguments) {
  const std::string format = chosen_format(arguments);
  Place place(arguments, DataDirectory::For::reading);
  const std::optional<Series> series = chosen_series(arguments, place);
  const auto table =
      league::rated_table(place.database(), {place.league.id, series ? std::optional(series->id) : std::nullopt});
  const bool chances = arguments.has("--chances");
  if (format == "json")
    print_json(league::json_of(table, chances ? league::Chances::include : league::Chances::leave_out));
  if (format == "csv") print_exactly(chosen_csv(arguments, league::csv_of(table)));
  if (format == "table") {
    print(title_of(place.league, series) + "\n\n");
    print_standings(table);
    if (chances) print_chances(table);
  }
  return Status::done;
}

std::vector<std::string> row_of(const Listed& match) {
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
  Place place(arguments, DataDirectory::For::reading);
  store::MatchFilter filter{.league = place.league.id, .only_faults = arguments.has("--faults")};
  if (const auto series = chosen_series(arguments, place)) filter.series = series->id;
  if (const auto name = arguments.text("--entrant"))
    filter.entrant = league::entrant_named(place.database(), place.league.id, *name).id;

  JsonList list;
  TextTable table({"Id", "Round", "Fixture", "Leg", "Bots", "Score", "Deals", "Notes"});
  bool any = false;
  if (format == "csv") print_exactly(chosen_csv(arguments, league::csv_of_matches(place.database(), place.league.id)));
  league::for_each_match(place.database(), filter, [&](const Listed& match) {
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
  DataDirectory data(data_path(arguments), DataDirectory::For::updating);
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
