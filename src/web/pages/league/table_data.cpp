#include "pages/league/table_data.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <span>

#include "liga/league/rounds/rounds.hpp"
#include "liga/rating/table.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/templates.hpp"
#include "pages/common/words.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

std::optional<Series> series_asked_for(const Call& call, const League& league) {
  const auto id = call.query_series(league);
  return id ? std::optional(league::series_by_id(call.database, *id)) : std::nullopt;
}

// A table that is not ordered by points has an extra column, with the figure that it is ordered by.
std::string extra_heading(const Call& call, const league::RankedTable& table) {
  if (table.order == league::RankedTable::Order::points) return "";
  if (table.order == league::RankedTable::Order::rating) return say(call, "column.rating");
  return say(call, table.is_knock_out() ? "column.for_season" : "column.per_match");
}

std::string extra_figure(const Call& call, const league::RatedTable& table, const Standing& row) {
  if (table.order == league::RankedTable::Order::rating)
    return with_sign(std::llround(table.ratings->of(row.entrant).elo));
  if (table.is_knock_out()) return points_figure(call, table.season_points.at(row.entrant));
  return table.order == league::RankedTable::Order::points ? ""
                                                           : decimal(rating::points_per_match(row), 2, call.locale);
}

}  // namespace

ChosenTable::ChosenTable(const Call& call, const League& whole)
    : ChosenTable(call, whole, series_asked_for(call, whole)) {}

ChosenTable::ChosenTable(const Call& call, const League& whole, std::optional<Series> chosen)
    : league(whole),
      series(std::move(chosen)),
      title(series ? series_title(call, series->kind, series->number) : say(call, "series.season")),
      query(!series                                ? "season=1"
            : series->kind == Series::Kind::ladder ? "ladder=1"
                                                   : fmt::format("round={}", series->number)) {}

bool has_larger_tables(const Call& call, const ChosenTable& chosen) {
  if (!chosen.series) return league::seats_in(call.game(chosen.league.game), chosen.league.settings) > 2;
  return league::seats_in(league::game_of(call.database, *chosen.series), chosen.series->settings) > 2;
}

ChosenTable default_table(const Call& call, const League& league) {
  const bool has_season = std::ranges::any_of(league::rounds_of(call.database, league.id),
                                              [](const Series& round) { return round.stands() && !round.friendly; });
  std::optional<Series> ladder;
  if (!has_season && league.settings.number("ladder_repeat") > 0)
    ladder = league::present_series(call.database, league.id, Series::Kind::ladder);
  ChosenTable chosen(call, league, std::move(ladder));
  chosen.choice.clear();
  return chosen;
}

ChosenTable requested_table(const Call& call, const League& league) {
  return call.query("season") || call.query("round") || call.query("ladder") ? ChosenTable(call, league)
                                                                             : default_table(call, league);
}

Json table_choices(const Call& call, const ChosenTable& chosen) {
  const auto choice = [&](const std::string& label, const std::string& name, std::int64_t value) {
    std::map<std::string, std::string> changes = {
        {"season", ""}, {"ladder", ""}, {"round", ""}, {"rows", ""}, {"columns", ""}};
    changes[name] = std::to_string(value);
    return Json{{"label", label},
                {"path", current_path(call.request, changes)},
                {"here", chosen.query == name + '=' + changes[name]}};
  };
  Json choices = {
      {"whole", {choice(say(call, "series.season"), "season", 1), choice(say(call, "series.ladder"), "ladder", 1)}}};
  for (const Series& round : league::rounds_of(call.database, chosen.league.id)) {
    choices["rounds"].emplace_back(choice(std::to_string(round.number), "round", round.number))["struck"] =
        !round.open() && !round.stands();
  }
  choices["any_round"] = choices.contains("rounds");
  return choices;
}

Json table_notices(const Call& call, const ChosenTable& chosen, const league::RatedTable& table) {
  Json notices = Json::array();
  for (const Message& notice : league::notices_of(table)) notices.push_back(sentence_html(notice.text(call.locale)));
  if (!chosen.series) return notices;
  for (const auto& [entrant, points] : league::byes_in(call.database, chosen.series->id)) {
    const auto row = std::ranges::find(table.rows, entrant, &Standing::entrant);
    if (row == table.rows.end()) continue;
    notices.push_back(escaped(
        say(call, "table.bye", {{"name", row->name}, {"points", say_points(call, static_cast<Points>(points))}})));
  }
  return notices;
}

Json about_round(const Call& call, const ChosenTable& chosen) {
  if (!chosen.series || chosen.series->kind != Series::Kind::round) return nullptr;
  const Series& round = *chosen.series;
  const auto secret = league::published_secret(round);
  Json data = round_row(call, call.calendar(round.settings), round);
  data.update({{"seeded", round.has_chosen_secret},
               {"void", !round.open() && !round.stands()},
               {"note", round.note.empty() ? "" : say(call, "table.note", {{"note", round.note}})},
               {"hash", round.commitment ? round.commitment->hex() : ""},
               {"secret", secret ? secret->hex() : ""}});
  return data;
}

Json standing_row(const Call& call, const league::RatedTable& table, const Standing& row) {
  const rating::Rating rating = table.ratings->of(row.entrant);
  return {{"id", number_of(row.entrant)},
          {"name", row.name},
          {"rank", row.rank},
          {"matches", row.matches},
          {"wins", row.wins},
          {"draws", row.draws},
          {"losses", row.losses},
          {"points", points_figure(call, row.points)},
          {"rating", with_sign(std::llround(rating.elo))},
          {"bar", rating.rounded_error()}};
}

Json standings_data(const Call& call, const League& league, const league::RatedTable& table, std::size_t most) {
  const auto own = call.account ? league::entrant_of(call.database, *call.account, league.id) : std::nullopt;
  Json rows = Json::array();
  // The length of a row's bar on the projector follows the figure that the table is ordered by.
  const auto merit = [&](const Standing& row) {
    if (table.order == league::RankedTable::Order::rating)
      return row.matches == 0 ? 0 : 1 / (1 + std::pow(10, -table.ratings->of(row.entrant).elo / 400));
    if (table.is_knock_out()) return static_cast<Points>(std::ssize(table.rows) + 1 - row.rank);
    return table.order == league::RankedTable::Order::points ? row.points : rating::points_per_match(row);
  };
  Points top = 1;
  for (const Standing& row : table.rows) top = std::max(top, merit(row));
  for (const Standing& row : std::span(table.rows).first(std::min(most, table.rows.size()))) {
    rows.emplace_back(standing_row(call, table, row))
        .update({{"medal", row.rank <= 3 && row.points > 0},
                 {"own", own && own->id == row.entrant},
                 {"share", 100 * merit(row) / top},
                 {"extra", extra_figure(call, table, row)},
                 {"difference", with_sign(row.difference, call.locale)},
                 {"faults", row.faults > 0 ? Json(row.faults) : Json()},
                 {"unsandboxed", row.unsandboxed > 0}});
  }
  return {{"rows", std::move(rows)},
          {"extra_heading", extra_heading(call, table)},
          {"by_rating", table.order == league::RankedTable::Order::rating}};
}

Json records_of(const Call& call, const Entrant& entrant, const league::RatedTable& table) {
  const auto taken = call.rater.taken_from_each(call.database, table, entrant.id);
  std::map<EntrantId, Points> given = league::given_to_each(call.database, table, entrant.id);
  Json records = Json::array();
  for (const Standing& other : table.rows) {
    const auto found = taken.find(other.entrant);
    if (found == taken.end()) continue;
    const Points own = found->second.points;
    const Points both = own + given[other.entrant];
    records.push_back({{"against", number_of(other.entrant)},
                       {"name", other.name},
                       {"count", found->second.matches},
                       {"taken", points_figure(call, own)},
                       {"given", points_figure(call, given[other.entrant])},
                       {"share", both == 0 ? 50 : 100 * own / both},
                       {"chance", percent(table.ratings->chance(entrant.id, other.entrant))}});
  }
  return records;
}

}  // namespace liga::web
