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
  if (rated.rows.empty()) return print("Nobody is in this table yet. `liga submit NAME FILE` enters a program.\n");
  // A table that is not in order of points has an extra column, after the points, that explains its order.
  const auto with_extra = [&](std::vector<std::string> cells, std::string extra) {
    if (rated.order != Order::points) cells.insert(cells.begin() + kColumnsUpToPoints, std::move(extra));
    return cells;
  };
  const bool is_knock_out = rated.order == Order::knock_out;
  TextTable table(with_extra({"Rank", "Entrant", "Matches", "Wins", "Draws", "Losses", "Points", "Difference", "Faults",
                              "Rating", "Margin", "Likely rank"},
                             is_knock_out ? "Season points" : "Points per match"));
  bool any_unsandboxed = false;
  for (const Standing& row : rated.rows) {
    const rating::Rating rating = rated.ratings->of(row.entrant);
    any_unsandboxed = any_unsandboxed || row.unsandboxed > 0;
    table.add(with_extra(
        {std::to_string(row.rank), row.name + (row.unsandboxed > 0 ? " *" : ""), std::to_string(row.matches),
         std::to_string(row.wins), std::to_string(row.draws), std::to_string(row.losses), fmt::to_string(row.points),
         row.difference == 0 ? "0" : fmt::format("{:+}", row.difference), std::to_string(row.faults),
         fmt::format("{:+}", std::llround(rating.elo)), fmt::format("±{}", rating.rounded_error()),
         rating.best_rank == rating.worst_rank ? ordinal(rating.best_rank)
                                               : ordinal(rating.best_rank) + " to " + ordinal(rating.worst_rank)},
        is_knock_out ? fmt::to_string(rated.season_points.at(row.entrant))
                     : fmt::format("{:.2f}", rating::points_per_match(row))));
  }
  table.print();
  print(fmt::format("\n{} A bot's true rating is within its margin 19 times in 20.\n",
                    league::order_in_words(rated).text()));
  if (any_unsandboxed) print("An entrant marked * has matches that were played with the sandbox off.\n");
  for (const Message& notice : league::notices_of(rated)) print(notice.text() + '\n');
}

void print_chances(const league::RatedTable& rated) {
  std::vector<std::string> headings = names_of(rated.rows);
  headings.insert(headings.begin(), "% stronger than");
  TextTable table(std::move(headings));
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

void print_verdict(const std::string& subject, const Verdict& verdict) {
  print(fmt::format("{} is {}.\n{}\n", printable(subject), verdict.status_name(), text_of(verdict.explanation)));
  for (const Message& warning : verdict.warnings) print("\nWarning: " + warning.text() + '\n');
}

}  // namespace liga::cli
