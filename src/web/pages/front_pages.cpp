// The front page, the rules and the queue.
#include <algorithm>
#include <cmath>

#include "liga/core/text.hpp"
#include "liga/league/leagues/notice.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "liga/league/status/queue_status.hpp"
#include "parts.hpp"
#include "setting_fields.hpp"
#include "templates.hpp"
#include "visit.hpp"
#include "words.hpp"

namespace liga::web {
namespace {

constexpr std::size_t kTop = 10;
constexpr std::int64_t kLatest = 8;

Json overview_of(const Call& call, const League& league) {
  const ChosenTable chosen = liveliest_table(call, league);
  const league::RatedTable table = call.rater.table(call.database, chosen.table());
  const auto latest = league::list_matches(
      call.database, {.league = league.id, .order = MatchFilter::Order::newest_first, .most = kLatest});
  return {{"game", say(call, league.game + ".title")},
          {"pitch", say(call, league.game + ".pitch")},
          {"emblem", render(league.game + "/emblem", {{"assets", root_of(call.request) + assets_path()}}, call.locale)},
          {"table_title", chosen.title},
          {"query", chosen.query},
          {"rows", standings_rows(call, league, table, kTop)},
          {"extra_heading", extra_heading(call, table)},
          {"any_row", !table.rows.empty()},
          {"news", round_news(call, league)},
          {"any_match", !latest.empty()},
          {"matches", match_rows(call, league::calendar_of(call.database, league.settings), latest)}};
}

Response front_of(const Call& call, const std::optional<League>& league) {
  Json data = league ? overview_of(call, *league) : Json::object();
  const std::vector<League> all = visible_leagues(call);
  for (const League& each : all) {
    data["leagues"].push_back(
        {{"name", each.name},
         {"path", path_of(each)},
         {"game", say(call, each.game + ".title")},
         {"archived", each.archived},
         {"here", league && league->id == each.id},
         {"entrants", say_count(call, "count.entrants", std::ssize(league::entrants_in(call.database, each.id)))}});
  }
  const league::Notice notice = league::notice(call.database);
  data.update({{"title", league ? league->name : say(call, "front.closed")},
               {"live", true},
               {"several", all.size() > 1},
               {"announcement", notice.announcement},
               {"unorganised", !league::has_organiser(call.database)}});
  return show(call, league ? "front" : "closed", std::move(data), league ? &*league : nullptr);
}

Response front(const Call& call) { return front_of(call, usual_league(call)); }

Response league_front(const Call& call) { return front_of(call, call.league()); }

Json starters_of(const games::Game& game) {
  Json starters = Json::array();
  for (const Resource& file : games::starters(game)) {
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

Response rules(const Call& call) {
  const League league = call.league();
  const games::Game& game = call.options.games.named(league.game);
  Json explained = game.rules_page(Settings::of(game.settings, league.settings), call.locale);
  explained.update({{"assets", root_of(call.request) + assets_path()}, {"settings", json_of(league.settings)}});
  Json faults = Json::array();
  for (const FaultKind kind : kFaultKinds) {
    const std::string code = "fault." + std::string(name_of(kind));
    faults.push_back({{"name", say(call, code)}, {"meaning", say(call, code + ".meaning")}});
  }
  return show(call, "rules",
              {{"title", say(call, "rules.title", {{"game", say(call, game.name + ".title")}})},
               {"game", render(game.name + "/rules", explained, call.locale)},
               {"starters", starters_of(game)},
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
    item["left"] = roughly(call, item.at("seconds_left").get<std::int64_t>());
  }
  for (Json& item : data["workers"]) {
    item["percent"] = std::lround(100 * item.at("speed").get<double>());
    item["an_hour"] = std::lround(60 * item.at("fixtures_a_minute").get<double>());
  }
  for (const char* list : {"running", "series", "submissions", "workers", "troubles"})
    data[std::string("any_") + list] = !data[list].empty();
  const bool busy = data.at("fixtures_waiting") != 0;
  data.update({{"title", say(call, "nav.queue")},
               {"live", true},
               {"idle", !busy && data.at("submissions_waiting") == 0},
               {"time_left", !busy ? "0"
                             : data.at("seconds_left").is_null()
                                 ? say(call, "queue.unknown")
                                 : roughly(call, data.at("seconds_left").get<std::int64_t>())}});
  return show(call, "queue", std::move(data));
}

}  // namespace

std::vector<Page> front_pages() {
  using enum Route::Access;
  return {{"/", anyone, front},
          {"/leagues/{league}", anyone, league_front},
          {"/leagues/{league}/rules", anyone, rules},
          {"/queue", anyone, queue}};
}

}  // namespace liga::web
