// The pages of one table: its standings, its charts, its cross-table and its CSV file.
#include <fmt/core.h>

#include <algorithm>

#include "liga/league/exports/csv.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/standings/standings.hpp"
#include "pages/common/chart.hpp"
#include "pages/common/page.hpp"
#include "pages/common/words.hpp"
#include "pages/league/table_data.hpp"
#include "requests/downloads.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

using league::RatedTable;

constexpr std::size_t kChartedRounds = 20;
constexpr std::size_t kNamedLines = 8;
constexpr std::size_t kChartedEntrants = 40;
constexpr std::int64_t kCrossBlock = 32;

// Returns the data of the template "table_head", which all the views of a table share.
Json table_head_data(const Call& call, const ChosenTable& chosen, const RatedTable& table, const char* view) {
  const bool is_round = chosen.series && chosen.series->kind == Series::Kind::round;
  return {{"notices", table_notices(call, chosen, table)},
          {"title", chosen.title + " · " + say(call, std::string("table.view.") + view)},
          {"heading", chosen.title},
          {"live", true},
          {"query", chosen.query},
          {"choice", chosen.choice},
          {std::string("at_") + view, true},
          {"choices", table_choices(call, chosen)},
          {"any_rows", !table.rows.empty()},
          {"is_season", !chosen.series},
          {"is_ladder", chosen.series && !is_round},
          {"chooses", chosen.series && chosen.series->chooses},
          {"round", about_round(call, chosen)}};
}

Response standings(const Call& call) {
  const League league = call.league();
  const ChosenTable chosen = requested_table(call, league);
  const RatedTable table = call.rater.table(call.database, chosen.table());
  Json data = table_head_data(call, chosen, table, "table");
  data.update(standings_data(call, league, table, table.rows.size()));
  data.update(
      {{"full", true},
       {"order", league::order_in_words(table).text(call.locale)},
       {"any_unsandboxed", std::ranges::any_of(table.rows, [](const Standing& row) { return row.unsandboxed > 0; })}});
  return render_page(call, "table", std::move(data), &league);
}

// Charts each entrant's place in the last rounds that count. Returns null until there are two such rounds.
Json places_over_rounds(const Call& call, const League& league, const std::vector<Standing>& order) {
  std::vector<Series> rounds = league::rounds_of(call.database, league.id);
  std::erase_if(rounds, [](const Series& round) { return !round.counts_for_season() || round.played == 0; });
  rounds.erase(rounds.begin(), rounds.end() - std::min(std::ssize(rounds), std::ptrdiff_t{kChartedRounds}));
  if (rounds.size() < 2 || order.empty()) return nullptr;
  const std::span<const Standing> shown = std::span(order).first(std::min(order.size(), kChartedEntrants));
  std::map<EntrantId, std::map<std::size_t, std::int64_t>> places;
  for (std::size_t i = 0; i < rounds.size(); ++i) {
    for (const Standing& row : league::standings(call.database, league.id, rounds[i].id))
      places[row.entrant][i] = row.rank;
  }
  std::int64_t lowest = 2;
  for (const Standing& row : shown) {
    for (const auto& [round, place] : places[row.entrant]) lowest = std::max(lowest, place);
  }

  Chart chart({0, static_cast<double>(rounds.size() - 1)}, {static_cast<double>(lowest), 1},
              say(call, "places.description"));
  Json data;
  for (std::size_t i = 0; i < rounds.size(); ++i) {
    chart.mark_across(static_cast<double>(i), std::to_string(rounds[i].number));
    data["numbers"].push_back(rounds[i].number);
  }
  for (std::int64_t place = 1; place <= lowest; place += lowest / 9 + 1)
    chart.mark_up(static_cast<double>(place), ordinal(place, call.locale));
  for (std::size_t i = 0; i < shown.size(); ++i) {
    std::vector<Chart::Point> points;
    Json cells(rounds.size(), "–");
    for (const auto& [round, place] : places[shown[i].entrant]) {
      points.push_back({static_cast<double>(round), static_cast<double>(place)});
      cells[round] = place;
    }
    chart.add_line(points, i, i < kNamedLines ? shown[i].name : "",
                   i < kNamedLines ? Chart::Dots::yes : Chart::Dots::no);
    data["lines"].push_back({{"name", shown[i].name}, {"cells", cells}});
  }
  data["chart"] = chart.json();
  return data;
}

Json rating_bars(const Call& call, RatedTable table) {
  const auto rating_of = [&](const Standing& row) { return table.ratings->of(row.entrant); };
  std::erase_if(table.rows, [](const Standing& row) { return row.matches == 0; });
  std::ranges::stable_sort(table.rows, std::greater(), [&](const Standing& row) { return rating_of(row).elo; });
  Chart::Axis axis{-10, 10};
  for (const Standing& row : table.rows)
    axis = {std::min(axis.first, rating_of(row).elo - rating_of(row).error),
            std::max(axis.last, rating_of(row).elo + rating_of(row).error)};
  Json bars = Json::array();
  for (const Standing& row : table.rows) {
    const rating::Rating rating = rating_of(row);
    Json& bar = bars.emplace_back(standing_row(call, table, row));
    bar.update({{"range", league::rank_range(rating, call.locale)},
                {"low", axis.percent(rating.elo - rating.error)},
                {"middle", axis.percent(rating.elo)},
                {"high", axis.percent(rating.elo + rating.error)},
                {"zero", axis.percent(0)}});
  }
  return bars;
}

Response charts(const Call& call) {
  const League league = call.league();
  const ChosenTable chosen = requested_table(call, league);
  const RatedTable table = call.rater.table(call.database, chosen.table());
  Json data = table_head_data(call, chosen, table, "charts");
  data.update({{"places", places_over_rounds(call, league, table.rows)}, {"bars", rating_bars(call, table)}});
  return render_page(call, "charts", std::move(data), &league);
}

// A large cross-table is shown a block at a time. Returns the block that the query parameter `name` chooses, and adds
// the links to all the blocks to `data`.
std::span<const Standing> block_of(const Call& call, const std::vector<Standing>& rows, const char* name, Json& data) {
  const std::int64_t first = std::clamp<std::int64_t>(call.query_number(name).value_or(1) - 1, 0, std::ssize(rows));
  for (std::int64_t start = 0; start < std::ssize(rows) && std::ssize(rows) > kCrossBlock; start += kCrossBlock) {
    data["blocks"][name].push_back(
        {{"label", fmt::format("{}–{}", start + 1, std::min(start + kCrossBlock, std::ssize(rows)))},
         {"here", start == first},
         {"path", current_path(call.request, {{name, std::to_string(start + 1)}})}});
  }
  return std::span(rows).subspan(first, std::min(kCrossBlock, std::ssize(rows) - first));
}

Response cross(const Call& call) {
  const League league = call.league();
  const ChosenTable chosen = requested_table(call, league);
  const RatedTable table = call.rater.table(call.database, chosen.table());
  const bool chances = call.query_flag("chances");
  Json data = table_head_data(call, chosen, table, "cross");
  const std::span<const Standing> rows = block_of(call, table.rows, "rows", data);
  const std::span<const Standing> columns = block_of(call, table.rows, "columns", data);
  data["larger_tables"] = has_larger_tables(call, chosen);
  for (const Standing& column : columns) data["heads"].push_back({{"name", column.name}});
  for (const Standing& row : rows) {
    const auto taken = call.rater.taken_from_each(call.database, table, row.entrant);
    Json cells = Json::array();
    for (const Standing& column : columns) {
      const auto found = taken.find(column.entrant);
      if (found == taken.end() && (!chances || column.entrant == row.entrant)) {
        cells.push_back({{"shade", column.entrant == row.entrant ? "self" : "none"}});
        continue;
      }
      const double share =
          chances ? table.ratings->chance(row.entrant, column.entrant)
                  : static_cast<double>(found->second.halves) / static_cast<double>(2 * found->second.matches);
      cells.push_back({{"shade", std::clamp(static_cast<int>(5 * share), 0, 4)},
                       {"against", number_of(column.entrant)},
                       {"text", chances ? percent(share) : points_figure(call, found->second.points)}});
    }
    data["lines"].push_back({{"id", number_of(row.entrant)},
                             {"rank", row.rank},
                             {"name", row.name},
                             {"points", points_figure(call, row.points)},
                             {"cells", std::move(cells)}});
  }
  data.update({{"chances", chances},
               {"points_path", current_path(call.request, {{"chances", ""}})},
               {"chances_path", current_path(call.request, {{"chances", "1"}})}});
  return render_page(call, "cross", std::move(data), &league);
}

Response download(const Call& call) {
  const League league = call.league();
  const ChosenTable chosen(call, league);
  const std::string csv =
      localised_csv(call, league::csv_of(call.rater.table(call.database, chosen.table()), call.locale));
  return as_attachment({.type = "text/csv", .body = csv}, fmt::format("{} - {}.csv", league.name, chosen.title));
}

}  // namespace

std::vector<Page> table_pages() {
  using enum league::Right;
  return {{"/leagues/{league}/table", look, standings},
          {"/leagues/{league}/table.csv", look, download},
          {"/leagues/{league}/charts", look, charts},
          {"/leagues/{league}/cross", look, cross}};
}

}  // namespace liga::web
