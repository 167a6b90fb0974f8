#include "parts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "liga/league/exports/csv.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "liga/rating/table.hpp"
#include "paging.hpp"
#include "visit.hpp"
#include "words.hpp"

namespace liga::web {
namespace {

std::optional<Series> series_asked_for(const Call& call, const League& league) {
  const auto id = chosen_series(call, league);
  return id ? std::optional(league::series_with(call.database, *id)) : std::nullopt;
}

// As the script that keeps it ticking writes it.
std::string countdown(std::int64_t seconds) {
  const std::string clock = fmt::format("{:02}:{:02}:{:02}", seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
  return seconds < 86400 ? clock : fmt::format("{} d {}", seconds / 86400, clock);
}

// The figure that explains the order of a table that is not in order of points.
std::string extra_figure(const Call& call, const league::RankedTable& table, const Standing& row) {
  if (table.order == league::RankedTable::Order::knock_out) return figure_of(call, table.season_points.at(row.entrant));
  return table.order == league::RankedTable::Order::points ? ""
                                                           : decimal(rating::points_per_match(row), 2, call.locale);
}

}  // namespace

ChosenTable::ChosenTable(const Call& call, const League& whole)
    : ChosenTable(call, whole, series_asked_for(call, whole)) {}

ChosenTable::ChosenTable(const Call& call, const League& whole, std::optional<Series> chosen)
    : league(whole),
      series(std::move(chosen)),
      title(series ? title_of(call, series->kind, series->number) : say(call, "series.season")),
      query(!series                                ? "season=1"
            : series->kind == Series::Kind::ladder ? "ladder=1"
                                                   : fmt::format("round={}", series->number)) {}

bool has_larger_tables(const Call& call, const ChosenTable& chosen) {
  return league::seats_in(call.options.games.named(chosen.league.game),
                          chosen.series ? chosen.series->settings : chosen.league.settings) > 2;
}

ChosenTable liveliest_table(const Call& call, const League& league) {
  const bool has_season = std::ranges::any_of(league::rounds_of(call.database, league.id),
                                              [](const Series& round) { return round.stands() && !round.friendly; });
  if (has_season || league.settings.number("ladder_repeat") == 0) return {call, league, std::nullopt};
  return {call, league, league::present_series(call.database, league.id, Series::Kind::ladder)};
}

ChosenTable table_asked_for(const Call& call, const League& league) {
  return call.text("season") || call.text("round") || call.text("ladder") ? ChosenTable(call, league)
                                                                          : liveliest_table(call, league);
}

Json table_choices(const Call& call, const ChosenTable& chosen) {
  const auto choice = [&](const std::string& label, const std::string& name, std::int64_t value) {
    std::map<std::string, std::string> changes = {
        {"season", ""}, {"ladder", ""}, {"round", ""}, {"rows", ""}, {"columns", ""}};
    changes[name] = std::to_string(value);
    return Json{{"label", label},
                {"path", own_path(call.request, changes)},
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

Json standings_rows(const Call& call, const League& league, const league::RatedTable& table, std::size_t most) {
  const auto own = call.account ? league::entrant_of(call.database, *call.account, league.id) : std::nullopt;
  Json rows = Json::array();
  // The length of a row's bar on the projector follows the figure that the table is ordered by.
  const auto merit = [&](const Standing& row) {
    if (table.order == league::RankedTable::Order::knock_out) return table.season_points.at(row.entrant);
    return table.order == league::RankedTable::Order::points ? row.points : rating::points_per_match(row);
  };
  Points top = 1;
  for (const Standing& row : table.rows) top = std::max(top, merit(row));
  for (const Standing& row : std::span(table.rows).first(std::min(most, table.rows.size()))) {
    const rating::Rating rating = table.ratings->of(row.entrant);

    rows.push_back({{"id", number_of(row.entrant)},
                    {"name", row.name},
                    {"rank", row.rank},
                    {"medal", row.rank <= 3 && row.points > 0},
                    {"own", own && own->id == row.entrant},
                    {"matches", row.matches},
                    {"wins", row.wins},
                    {"draws", row.draws},
                    {"losses", row.losses},
                    {"points", figure_of(call, row.points)},
                    {"share", 100 * merit(row) / top},
                    {"extra", extra_figure(call, table, row)},
                    {"difference", with_sign(row.difference)},
                    {"faults", row.faults > 0 ? Json(row.faults) : Json()},
                    {"unsandboxed", row.unsandboxed > 0},
                    {"rating", with_sign(std::llround(rating.elo))},
                    {"bar", rating.rounded_error()}});
  }
  return rows;
}

std::string extra_heading(const Call& call, const league::RankedTable& table) {
  if (table.order == league::RankedTable::Order::points) return "";
  return say(call, table.order == league::RankedTable::Order::knock_out ? "column.for_season" : "column.per_match");
}

Json match_rows(const Call& call, const league::Calendar& calendar, const std::vector<ListedMatch>& matches) {
  Json rows = Json::array();
  for (const ListedMatch& match : matches) {
    Json bots = Json::array();
    for (const BotResult& bot : match.result.bots) {
      bots.push_back({{"name", bot.name},
                      {"score", bot.placing.score},
                      {"points", figure_of(call, bot.placing.points)},
                      {"won", bot.placing.finish == Finish::win},
                      {"fault", bot.fault ? say(call, "fault." + std::string(name_of(bot.fault->kind))) : ""}});
    }
    rows.push_back({{"id", number_of(match.id)},
                    {"series", title_of(call, match.kind, match.round.value_or(0))},
                    {"leg", match.result.leg},
                    {"when", calendar.say(match.played_at, call.locale)},
                    {"deals", say_count(call, "count.deals", match.result.deals)},
                    {"pair", bots.size() == 2},
                    {"bots", std::move(bots)}});
  }
  return rows;
}

Json round_news(const Call& call, const League& league) {
  const league::Calendar calendar = league::calendar_of(call.database, league.settings);
  Json news = {{"playing", Json::array()}, {"next", nullptr}, {"paused", league::is_paused(call.database)}};
  for (const Series& round : league::open_series(call.database)) {
    if (round.league != league.id || round.kind != Series::Kind::round) continue;
    news["playing"].push_back({{"number", round.number},
                               {"played", round.played},
                               {"planned", std::max<std::int64_t>(round.planned, 1)},
                               {"waiting", round.status == Series::Status::waiting}});
  }
  if (const auto schedules = league::schedules_of(call.database, league.id); !schedules.empty()) {
    const Time next = schedules.front().next_at;
    const std::int64_t seconds =
        std::max<std::int64_t>(std::chrono::ceil<std::chrono::seconds>(next - time_now()).count(), 0);
    news["next"] = {{"when", calendar.say(next, call.locale)}, {"seconds", seconds}, {"countdown", countdown(seconds)}};
  }
  const auto deadline = league::deadline_of(league);
  news["deadline"] = deadline ? calendar.say(*deadline, call.locale) : "";
  return news;
}

Json submission_row(const Call& call, const league::Calendar& calendar, const Submission& submission,
                    const Entrant& entrant) {
  const std::string status(name_of(submission.status));
  return {{"id", number_of(submission.id)},
          {"filename", submission.filename},
          {"owner", entrant.name},
          {"owner_id", number_of(entrant.id)},
          {"status", status},
          {"state", say(call, "status." + status)},
          {"when", calendar.say(submission.submitted_at, call.locale)},
          {"current", entrant.current == submission.id}};
}

std::string rank_range(const Call& call, const rating::Rating& rating) {
  std::string best = ordinal(rating.best_rank, call.locale);
  if (rating.best_rank == rating.worst_rank) return best;
  return say(call, "ratings.range", {{"best", best}, {"worst", ordinal(rating.worst_rank, call.locale)}});
}

Entrant entrant_with(const Call& call, const League& league, std::int64_t id) {
  for (Entrant& entrant : league::entrants_in(call.database, league.id)) {
    if (number_of(entrant.id) == id) return std::move(entrant);
  }
  throw Failure(404, {"page.no_entrant"});
}

std::map<SubmissionId, std::int64_t> version_numbers(const std::vector<Submission>& sent) {
  std::map<SubmissionId, std::int64_t> numbers;
  for (const Submission& submission : sent) {
    if (submission.status == Submission::Status::admitted) numbers.emplace(submission.id, std::ssize(numbers) + 1);
  }
  return numbers;
}

std::string csv_in(const Call& call, const std::string& csv) {
  return call.locale == Locale::pl ? league::with_semicolons(csv) : csv;
}

}  // namespace liga::web
