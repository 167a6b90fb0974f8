// One match: its result, its chart and its replay.
#include <fmt/core.h>

#include <algorithm>

#include "liga/league/log_access.hpp"
#include "pages/chart.hpp"
#include "downloads.hpp"
#include "liga/core/text.hpp"
#include "liga/league/schedules.hpp"
#include "pages/parts.hpp"
#include "pages/templates.hpp"
#include "pages/visit.hpp"
#include "pages/words.hpp"

namespace liga::web {
namespace {

using league::StoredMatch;

// The replay's script fetches deals in blocks of this many.
constexpr int kBlock = 20;
constexpr std::size_t kShownOfStandardError = 4 * kKiB;

// The deal that a fault cut short is a step of the replay too.
int last_step(const Result& result) {
  int last = result.deals;
  for (const BotResult& bot : result.bots) last = std::max(last, bot.fault ? bot.fault->deal : 0);
  return last;
}

Json fault_of(const Call& call, const BotResult& bot) {
  if (!bot.fault) return nullptr;
  return {{"name", bot.name},
          {"kind", say(call, "fault." + std::string(name_of(bot.fault->kind)))},
          {"deal", bot.fault->deal},
          {"message", bot.fault->message.text(call.locale)}};
}

// A match beside the next leg of its fixture.
class Replay {
 public:
  Replay(const Call& call, const StoredMatch& stored)
      : call_(call), stored_(stored), rules_(games::named(stored.match.game).rules(stored.match.rules)) {
    const std::vector<MatchId> legs = store::legs_of(call.database, stored.listed.fixture);
    if (legs.size() > 1) mirror_ = league::find_match(call.database, legs[stored.match.result.leg % legs.size()]);
  }

  // Each deal's HTML.
  [[nodiscard]] std::string stages(games::DealRange range) const {
    const Json own = side_of(stored_, range);
    const Json other = mirror_ ? side_of(*mirror_, range) : Json();
    std::string html;
    for (int deal = range.first; deal <= range.last; ++deal) {
      html += render("stage",
                     {{"deal", deal},
                      {"root", root_of(call_.request)},
                      {"own", own[deal - range.first]},
                      {"mirror", mirror_ ? other[deal - range.first] : Json()}},
                     call_.locale);
    }
    return html;
  }

  // The chart, and the deals to jump to.
  [[nodiscard]] Json overview(int deal) const {
    const std::vector<std::string> names = names_of(stored_.match.result.bots);
    const games::Report report = rules_->report(stored_.match.deals, names, {1, 0});
    const int last = last_step(stored_.match.result);
    Chart::Axis up{0, 1};
    for (const auto& curve : report.curve)
      up = {std::min(up.first, static_cast<double>(std::ranges::min(curve))),
            std::max(up.last, static_cast<double>(std::ranges::max(curve)))};
    const std::string measure = say(call_, "measure." + rules_->table().measure);
    Chart chart({0, static_cast<double>(last)}, up, say(call_, "match.chart", {{"measure", measure}}));
    for (std::size_t bot = 0; bot < names.size(); ++bot) chart.add_line(thinned(report.curve[bot]), bot, names[bot]);

    Json data = {{"chart", chart.json()},
                 {"measure", measure},
                 {"deal", deal},
                 {"last", last},
                 {"block", kBlock},
                 {"previous", std::max(deal - 1, 1)},
                 {"following", std::min(deal + 1, last)},
                 {"stage", stages({deal, deal})},
                 {"jumps", Json::array()}};
    data["chart"]["cursor"] = 100.0 * deal / last;
    for (const games::Highlights& kind : report.highlights) {
      if (kind.deals.empty()) continue;
      Json& jump = data["jumps"].emplace_back(Json{{"label", say(call_, kind.title)}});
      for (const auto& [number, amount] : kind.deals) jump["deals"].push_back({{"number", number}, {"amount", amount}});
    }
    return data;
  }

 private:
  [[nodiscard]] Json side_of(const StoredMatch& leg, games::DealRange range) const {
    const Result& result = leg.match.result;
    Json scenes = rules_->scenes(leg.match.deals, names_of(result.bots), range, call_.locale);
    Json sides = Json::array();
    for (int deal = range.first; deal <= range.last; ++deal) {
      Json& side = sides.emplace_back(
          Json{{"id", number_of(leg.listed.id)}, {"leg", result.leg}, {"faults", Json::array()}, {"scene", ""}});
      if (const std::size_t index = deal - range.first; index < scenes.size()) {
        scenes[index]["assets"] = root_of(call_.request) + assets_path();
        side["scene"] = render(leg.match.game + "/deal", scenes[index], call_.locale);
      }
      for (const BotResult& bot : result.bots) {
        if (bot.fault && bot.fault->deal == deal) side["faults"].push_back(fault_of(call_, bot));
      }
      side["over"] = side["scene"] == "" && side["faults"].empty();
    }
    return sides;
  }

  const Call& call_;
  const StoredMatch& stored_;
  std::unique_ptr<games::Rules> rules_;
  std::optional<StoredMatch> mirror_;
};

Json bots_in(const Call& call, const StoredMatch& stored) {
  Json bots = Json::array();
  for (std::size_t place = 0; place < stored.listed.seats.size(); ++place) {
    const BotResult& bot = stored.match.result.bots[place];
    const league::Entrant entrant = store::entrant(call.database, stored.listed.seats[place].entrant);
    const bool is_house = entrant.status == league::Entrant::Status::house;
    const auto in_ms = [&](std::chrono::microseconds time) {
      return decimal(static_cast<double>(time.count()) / 1000, 1, call.locale);
    };
    Json& shown = bots.emplace_back(
        Json{{"place", place},
             {"name", bot.name},
             {"entrant", is_house ? Json() : Json(number_of(entrant.id))},
             {"score", bot.placing.score},
             {"points", say_points(call, bot.placing.points)},
             {"strikes", bot.placing.strikes == 0 ? "" : say_count(call, "count.strikes", bot.placing.strikes)},
             {"won", bot.placing.finish == Finish::win},
             {"finish", say(call, "finish." + std::string(name_of(bot.placing.finish)))},
             {"time", in_ms(bot.effort.charged)},
             {"slowest", in_ms(bot.effort.slowest)},
             {"fault", fault_of(call, bot)}});
    if (stored.pruned || is_house || !league::may_see_private(entrant, call.account)) continue;
    const std::string_view errors = stored.match.standard_error[place];
    shown["private"] = {
        {"submission", number_of(stored.listed.seats[place].submission)},
        {"errors", printable_lines(errors.substr(errors.size() - std::min(errors.size(), kShownOfStandardError)))}};
  }
  return bots;
}

int deal_asked_for(const Call& call, const StoredMatch& stored) {
  const std::int64_t asked = parse_integer(call.text("deal").value_or("")).value_or(1);
  return static_cast<int>(std::max<std::int64_t>(std::min<std::int64_t>(asked, last_step(stored.match.result)), 1));
}

// A block is asked of the page's own address, so that its relative links hold there.
Response block(const Call& call, const StoredMatch& stored) {
  if (stored.pruned || !league::may_replay(call.database, call.account, stored.listed))
    throw Failure(403, {"log.kept_back"});
  const int first = deal_asked_for(call, stored);
  return {.type = "text/html",
          .body = Replay(call, stored).stages({first, std::min(first + kBlock - 1, last_step(stored.match.result))})};
}

Response match(const Call& call) {
  const StoredMatch stored = call.match();
  if (call.flag("block")) return block(call, stored);
  const league::Listed& listed = stored.listed;
  const league::League league = league::league_with(call.database, store::series(call.database, listed.series).league);
  const bool open = league::may_replay(call.database, call.account, listed);
  const bool played_in_it = call.account && league::own_place(call.database, *call.account, listed);
  Json data = {{"title", join(names_of(listed.result.bots), " – ")},
               {"match", number_of(listed.id)},
               {"series", title_of(call, listed.kind, listed.round.value_or(0))},
               {"fixture", listed.result.fixture},
               {"leg", listed.result.leg},
               {"deals", say_count(call, "count.deals", listed.result.deals)},
               {"when", league::calendar_of(call.database, league.settings).say(listed.played_at, call.locale)},
               {"unsandboxed", !listed.result.sandboxed},
               {"worker", listed.result.worker.empty() ? Json() : Json(listed.result.worker)},
               {"bots", bots_in(call, stored)},
               {"pair", listed.seats.size() == 2},
               {"pruned", stored.pruned},
               {"kept_back", !open && !stored.pruned},
               {"has_log", !stored.pruned && (open || played_in_it)}};
  for (const MatchId leg : store::legs_of(call.database, listed.fixture))
    data["legs"].push_back({{"id", number_of(leg)}, {"number", data["legs"].size() + 1}, {"here", leg == listed.id}});
  if (open && !stored.pruned && last_step(listed.result) > 0)
    data["replay"] = Replay(call, stored).overview(deal_asked_for(call, stored));
  return show(call, "match", std::move(data), &league);
}

template <auto kFile>
Response download(const Call& call) {
  Response response = kFile(call);
  const std::string& what = call.request.path.back();
  response.attach_as(fmt::format("match-{}-{}.{}", call.number_in_path("id"), what, what == "log" ? "jsonl" : "txt"));
  return response;
}

}  // namespace

std::vector<Page> match_pages() {
  using enum Route::Access;
  return {{"/matches/{id}", anyone, match},
          {"/matches/{id}/log", anyone, download<match_log>},
          {"/matches/{id}/input", account, download<match_input>},
          {"/matches/{id}/stderr", account, download<match_standard_error>}};
}

}  // namespace liga::web
