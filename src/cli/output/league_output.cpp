#include "output/league_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "liga/core/spelling.hpp"
#include "liga/core/unicode.hpp"
#include "liga/rating/table.hpp"
#include "output/terminal.hpp"

namespace liga::cli {

void print_standings(const league::RatedTable& rated) {
  using Order = league::RankedTable::Order;
  constexpr std::ptrdiff_t kColumnsUpToPoints = 7;
  if (rated.rows.empty()) return print(say_line("cli.standings.empty"));
  // A table that is not in order of points has an extra column, after the points, that explains its order.
  const auto with_extra = [&](std::vector<std::string> cells, std::string extra) {
    if (rated.order != Order::points) cells.insert(cells.begin() + kColumnsUpToPoints, std::move(extra));
    return cells;
  };
  const bool is_knock_out = rated.is_knock_out();
  TextTable table(with_extra(headings({"rank", "entrant", "matches", "wins", "draws", "losses", "points", "difference",
                                       "faults", "rating", "margin", "likely_rank"}),
                             say_word("column", is_knock_out ? "season_points" : "points_per_match")));
  bool any_unsandboxed = false;
  for (const Standing& row : rated.rows) {
    const rating::Rating rating = rated.ratings->of(row.entrant);
    any_unsandboxed = any_unsandboxed || row.unsandboxed > 0;
    table.add(
        with_extra({std::to_string(row.rank), row.name + (row.unsandboxed > 0 ? " *" : ""), std::to_string(row.matches),
                    std::to_string(row.wins), std::to_string(row.draws), std::to_string(row.losses),
                    say_number(fmt::to_string(row.points)), say_signed(row.difference), std::to_string(row.faults),
                    fmt::format("{:+}", std::llround(rating.elo)), fmt::format("±{}", rating.rounded_error()),
                    league::rank_range(rating, terminal_locale())},
                   say_number(is_knock_out ? fmt::to_string(rated.season_points.at(row.entrant))
                                           : fmt::format("{:.2f}", rating::points_per_match(row)))));
  }
  table.print();
  print('\n' + say_line("cli.standings.legend", {{"order", league::order_in_words(rated)}}));
  if (any_unsandboxed) print(say_line("cli.standings.unsandboxed"));
  for (const Message& notice : league::notices_of(rated)) print(say(notice) + '\n');
}

void print_bracket(const league::Cup& cup) {
  const auto name_at = [&](std::optional<std::size_t> seed) {
    return seed ? fmt::format("{} ({})", cup.entrants[*seed].name, *seed + 1) : "?";
  };
  TextTable table(headings({"stage", "entrant_and_seed", "opponent_and_seed", "points", "goes_on", "notes"}));
  for (std::size_t index = 0; index < cup.bracket.ties().size(); ++index) {
    const rating::Bracket::Tie& tie = cup.bracket.ties()[index];
    if (tie.is_skipped) continue;
    const league::Cup::TiePlay play = cup.play_at(index);
    table.add({say(league::title_of(cup, tie)), name_at(tie.seeds[0]), name_at(tie.seeds[1]),
               play.stages > 0 ? say_number(fmt::format("{} : {}", play.points[0], play.points[1])) : "",
               tie.winner ? cup.entrants[*tie.winner].name : "", say(league::remark_on(play).value_or(verbatim("")))});
  }
  table.print();
  for (std::size_t seed = 0; seed < cup.entrants.size(); ++seed) {
    if (cup.is_disqualified(seed)) print(say_line("cli.cup.disqualified", {{"name", cup.entrants[seed].name}}));
  }
  if (const auto champion = cup.champion())
    print(say_line("cli.cup.champion", {{"name", cup.entrants[*champion].name}}));
}

void print_chances(const league::RatedTable& rated) {
  std::vector<std::string> names = names_of(rated.rows);
  names.insert(names.begin(), say("cli.standings.chances"));
  TextTable table(std::move(names));
  for (const Standing& row : rated.rows) {
    std::vector<std::string> cells = {row.name};
    for (const Standing& other : rated.rows)
      cells.push_back(
          &row == &other
              ? "-"
              : fmt::format("{:.0f}", std::clamp(100 * rated.ratings->chance(row.entrant, other.entrant), 1.0, 99.0)));
    table.add(std::move(cells));
  }
  print("\n");
  table.print();
}

void print_verdict(const Message& outcome, const Verdict& verdict) {
  print(printable(say(outcome)) + '\n' + say_all(verdict.explanation) + '\n');
  for (const Message& warning : verdict.warnings) print('\n' + say_line("cli.verdict.warning", {{"warning", warning}}));
}

}  // namespace liga::cli
