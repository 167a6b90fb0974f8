// The pages that give an overview: the front page, its view for a projector, the rules and the queue.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "liga/admission/toolchains.hpp"
#include "liga/core/text.hpp"
#include "liga/league/leagues/notice.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/rounds/round_lifecycle.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "liga/league/status/queue_status.hpp"
#include "pages/common/page.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/setting_fields.hpp"
#include "pages/common/templates.hpp"
#include "pages/common/words.hpp"
#include "pages/league/table_data.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

constexpr std::size_t kTopRows = 10;
constexpr std::size_t kProjectedRows = 32;
constexpr std::int64_t kLatestMatches = 8;
constexpr std::chrono::minutes kLibrariesListedFor{1};

// The format must match that of countdown.js, which keeps the countdown running.
std::string countdown(std::int64_t seconds) {
  const std::string clock = fmt::format("{:02}:{:02}:{:02}", seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
  return seconds < 86400 ? clock : fmt::format("{} d {}", seconds / 86400, clock);
}

// Returns the data of the template "round_news": the rounds in play, the next one and the deadline for programs.
Json round_news(const Call& call, const League& league) {
  const league::Calendar calendar = call.calendar(league.settings);
  Json news = {{"playing", Json::array()}, {"next", nullptr}, {"paused", league::is_paused(call.database, league)}};
  for (const Series& round : league::open_series(call.database)) {
    if (round.league != league.id || round.kind != Series::Kind::round) continue;
    const std::optional<std::int64_t> awaited = league::awaited_round(call.database, round);
    news["playing"].push_back({{"number", round.number},
                               {"awaited", awaited ? Json(*awaited) : Json()},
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

// Returns what the front page and the projector both show: the top of a table, the rounds and the latest matches.
Json summary_of(const Call& call, const ChosenTable& chosen, std::size_t rows, std::int64_t matches) {
  const League& league = chosen.league;
  const league::RatedTable table = call.rater.table(call.database, chosen.table());
  const auto latest = league::list_matches(
      call.database, {.league = league.id, .order = MatchFilter::Order::newest_first, .most = matches});
  Json data = standings_data(call, league, table, rows);
  data.update({{"table_title", chosen.title},
               {"notices", table_notices(call, chosen, table)},
               {"round", about_round(call, chosen)},
               {"choice", chosen.choice},
               {"query", chosen.query},
               {"live", true},
               {"has_ladder", !league.archived && league.settings.number("ladder_repeat") > 0},
               {"news", round_news(call, league)},
               {"matches", match_rows(call, call.calendar(league.settings), latest)}});
  return data;
}

Response projector(const Call& call) {
  const League league = call.league();
  const ChosenTable chosen = requested_table(call, league);
  Json data = summary_of(call, chosen, std::numeric_limits<std::size_t>::max(), 3);
  // A long table is shown a screen at a time, and the script turns the screens.
  for (std::size_t i = 0; i < data.at("rows").size(); ++i) {
    const Json row = data.at("rows").at(i);
    data["screens"][i / kProjectedRows]["lines"].push_back(row);
  }
  data.update({{"title", chosen.title + " · " + say(call, "table.view.projector")},
               {"bare", true},
               {"crowded", data.at("rows").size() > 10},
               {"packed", data.at("rows").size() > 20},
               {"address", url_for_others(call).value_or(site_url(call))}});
  return render_page(call, "projector", std::move(data), &league);
}

Response league_front(const Call& call, const League& league) {
  Json data = summary_of(call, default_table(call, league), kTopRows, kLatestMatches);
  const std::vector<League> all = visible_leagues(call);
  for (const League& each : all) data["leagues"].emplace_back(league_row(call, each))["here"] = league.id == each.id;
  data.update({{"title", league.name},
               {"game", call.game(league.game).word("title").text(call.locale)},
               {"pitch", call.game(league.game).word("pitch").text(call.locale)},
               {"emblem", render_game_part(call, call.game(league.game), "emblem", Json::object())},
               {"several", all.size() > 1},
               {"announcement", league::notice(call.database).announcement},
               {"unorganised", !league::has_organiser(call.database)}});
  return render_page(call, "front", std::move(data), &league);
}

Response front_of_site(const Call& call) {
  if (const auto league = default_league(call)) return league_front(call, *league);
  return render_page(call, "closed", {{"title", say(call, "front.closed")}, {"live", true}});
}

Response front_of_league(const Call& call) { return league_front(call, call.league()); }

Json starters_of(const games::Game& game, Locale locale) {
  Json starters = Json::array();
  for (const games::Starter& file : games::starters(game, locale)) {
    const fs::path path = file.path;
    const auto language = std::ranges::find_if(referee::languages(), [&](const referee::Language& each) {
      return std::ranges::count(each.extensions, path.extension().string()) != 0;
    });
    if (language == referee::languages().end() || !language->missing_tool().empty()) continue;
    starters.push_back({{"language", language->title},
                        {"file", path.filename().string()},
                        {"source", file.content},
                        {"first", starters.empty()}});
  }
  return starters;
}

Json offered_languages(const Call& call) {
  Json rows = Json::array();
  for (const referee::Language& language : referee::languages()) {
    if (!language.is_offered()) continue;
    const auto libraries = admission::libraries_of(language, call.options.protection, kLibrariesListedFor);
    rows.push_back({{"name", say(call, "send.language_name", {{"language", language.title}})},
                    {"version", admission::version_of(language, call.options.protection)},
                    {"endings", join(language.extensions, " ")},
                    {"allowance", language.allowance.count() > 0 ? Json(language.allowance.count()) : Json()},
                    {"note", language.note ? language.note->text(call.locale) : ""},
                    {"libraries", join(libraries, ", ")}});
  }
  return rows;
}

Response rules(const Call& call) {
  const League league = call.league();
  const games::Game& game = call.game(league.game);
  Json explained = game.rules_page(Settings::of(game.settings, league.settings), call.locale);
  explained["settings"] = json_of(league.settings);
  Json faults = Json::array();
  for (const FaultKind kind : kFaultKinds) {
    const std::string code = "fault." + std::string(name_of(kind));
    faults.push_back({{"name", say(call, code)}, {"meaning", say(call, code + ".meaning")}});
  }
  return render_page(call, "rules",
                     {{"title", say(call, "rules.title", {{"game", game.word("title")}})},
                      {"game", render_game_part(call, game, "rules", explained)},
                      {"by_turns", game.judged != nullptr},
                      {"starters", starters_of(game, call.locale)},
                      {"own_luck", !game.legs_share_luck},
                      {"languages", offered_languages(call)},
                      {"groups", setting_fields(call, league)},
                      {"faults", faults}},
                     &league);
}

Response queue(const Call& call) {
  Json data = league::queue_status(call.database, call.options.activity(), call.account, call.locale);
  for (const char* list : {"running", "series"}) {
    for (Json& item : data[list]) {
      item["where"] = say(call, "series." + item.at("kind").get<std::string>(),
                          {{"number", item.at("round").is_null() ? 0 : item.at("round").get<std::int64_t>()}});
      if (item.contains("bots")) item["names"] = join(item.at("bots").get<std::vector<std::string>>(), " – ");
      if (item.contains("waiting"))
        item["planned"] =
            std::max<std::int64_t>(item.at("waiting").get<std::int64_t>() + item.at("played").get<std::int64_t>(), 1);
    }
  }
  for (Json& item : data["submissions"]) {
    item["state"] = say(call, "status." + item.at("status").get<std::string>());
    item["left"] = say_duration(call, item.at("seconds_left").get<std::int64_t>());
  }
  bool may_retry = false;
  for (Json& item : data["troubles"]) {
    item["message"] = sentence_html(item.at("message").get<std::string>());
    item["path"] = path_of(League{.name = item.at("league")});
    may_retry = may_retry || item.at("round").is_null();
  }
  for (Json& item : data["workers"]) {
    item["percent"] = std::lround(100 * item.at("speed").get<double>());
    item["an_hour"] = std::lround(60 * item.at("fixtures_a_minute").get<double>());
  }
  const bool busy = data.at("fixtures_waiting") != 0 || data.at("submissions_waiting") != 0;
  data.update({{"title", say(call, "nav.queue")},
               {"live", true},
               {"may_retry", may_retry},
               {"idle", !busy},
               {"time_left", !busy ? "0"
                             : data.at("seconds_left").is_null()
                                 ? say(call, "queue.unknown")
                                 : say_duration(call, data.at("seconds_left").get<std::int64_t>())}});
  return render_page(call, "queue", std::move(data));
}

}  // namespace

std::vector<Page> front_pages() {
  using enum league::Right;
  return {{"/", look, front_of_site},
          {"/leagues/{league}", look, front_of_league},
          {"/leagues/{league}/projector", look, projector},
          {"/leagues/{league}/rules", look, rules},
          {"/queue", look, queue}};
}

}  // namespace liga::web
