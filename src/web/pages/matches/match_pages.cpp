// The page of one match, with its result, chart and replay, and the downloads of its files.
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/matches/log_access.hpp"
#include "pages/common/chart.hpp"
#include "pages/common/page.hpp"
#include "pages/common/templates.hpp"
#include "pages/common/words.hpp"
#include "requests/downloads.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

using league::LogAccess;
using Extent = LogAccess::Extent;

// The replay's script fetches deals in blocks of this many.
constexpr int kDealsPerBlock = 20;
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

// One leg of a fixture, reduced to what the reader may see of it.
struct Leg {
  Leg(const Call& call, StoredMatch whole)
      : stored(std::move(whole)), access(league::access_to(call.database, call.account, stored.listed)) {
    stored.listed = league::result_for(call.database, call.account, std::move(stored.listed));
    stored.match.result = stored.listed.result;
    if (access.extent == Extent::own_seat && access.place) viewer = games::Viewer::of(result(), *access.place);
  }

  [[nodiscard]] const Result& result() const { return stored.match.result; }
  [[nodiscard]] bool has_log() const { return !stored.pruned && (access.extent == Extent::whole || viewer); }
  [[nodiscard]] int steps() const {
    return std::min(last_step(result()), viewer ? viewer->last_deal : games::DealRange().last);
  }

  StoredMatch stored;
  LogAccess access;
  std::optional<games::Viewer> viewer;  // set if the reader sees only their own seat
};

// Draws the deals of a leg that has a log, beside those of the next leg if the reader may see that too. It borrows the
// call and the leg.
class Replay {
 public:
  Replay(const Call& call, const Leg& leg) : call_(call), leg_(leg), game_(call.game(leg.stored.match.game)) {
    const std::vector<MatchId> legs = league::legs_of(call.database, leg.stored.listed.fixture);
    auto next =
        legs.size() > 1 ? league::find_match(call.database, legs[leg.result().leg % legs.size()]) : std::nullopt;
    if (next && !mirror_.emplace(call, std::move(*next)).has_log()) mirror_.reset();
  }

  // Returns the HTML of the deals in the range.
  [[nodiscard]] std::string stages(games::DealRange range) const {
    const Json own = side_of(leg_, range);
    const Json other = mirror_ ? side_of(*mirror_, range) : Json();
    std::string html;
    for (int deal = range.first; deal <= range.last; ++deal) {
      html += render("stage",
                     {{"deal", deal},
                      {"root", path_to_root(call_.request)},
                      {"own", own[deal - range.first]},
                      {"mirror", mirror_ ? other[deal - range.first] : Json()}},
                     call_.locale);
    }
    return html;
  }

  // Returns the data of the replay's panel, opened at `deal`, with its chart and its links to notable deals.
  [[nodiscard]] Json overview(int deal) const {
    const std::vector<std::string> names = names_of(leg_.result().bots);
    const Match& match = leg_.stored.match;
    const games::MatchReport report = game_.log_format(match.rules)->report(match.deals, {names, {1, 0}, leg_.viewer});
    const int last = leg_.steps();
    Chart::Axis up{0, 1};
    for (const auto& curve : report.curve)
      up = {std::min(up.first, static_cast<double>(std::ranges::min(curve))),
            std::max(up.last, static_cast<double>(std::ranges::max(curve)))};
    const std::string measure = say(call_, "measure." + game_.rules(match.rules)->table().measure);
    Chart chart({0, static_cast<double>(last)}, up, say(call_, "match.chart", {{"measure", measure}}));
    for (std::size_t bot = 0; bot < names.size(); ++bot) chart.add_line(downsample(report.curve[bot]), bot, names[bot]);

    Json data = {{"chart", chart.json()},
                 {"deal", deal},
                 {"last", last},
                 {"block", kDealsPerBlock},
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
  [[nodiscard]] Json side_of(const Leg& leg, games::DealRange range) const {
    const Result& result = leg.result();
    const Match& match = leg.stored.match;
    Json scenes =
        game_.log_format(match.rules)->scenes(match.deals, {names_of(result.bots), range, leg.viewer, call_.locale});
    Json sides = Json::array();
    for (int deal = range.first; deal <= range.last; ++deal) {
      Json& side = sides.emplace_back(
          Json{{"id", number_of(leg.stored.listed.id)}, {"leg", result.leg}, {"faults", Json::array()}, {"scene", ""}});
      if (const std::size_t index = deal - range.first; index < scenes.size())
        side["scene"] = render_game_part(call_, match.game, "deal", std::move(scenes[index]));
      for (const BotResult& bot : result.bots) {
        if (bot.fault && bot.fault->deal == deal) side["faults"].push_back(fault_of(call_, bot));
      }
      side["over"] = side["scene"] == "" && side["faults"].empty();
    }
    return sides;
  }

  const Call& call_;
  const Leg& leg_;
  const games::Game& game_;
  std::optional<Leg> mirror_;
};

Json bots_in(const Call& call, const Leg& leg) {
  const StoredMatch& stored = leg.stored;
  Json bots = Json::array();
  for (std::size_t place = 0; place < stored.listed.seats.size(); ++place) {
    const BotResult& bot = stored.match.result.bots[place];
    const Entrant entrant = league::entrant_by_id(call.database, stored.listed.seats[place].entrant);
    const bool is_house = entrant.status == Entrant::Status::house;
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
             {"time", in_ms(bot.resource_use.charged)},
             {"slowest", in_ms(bot.resource_use.slowest)},
             {"fault", fault_of(call, bot)}});
    if (!leg.has_log() || is_house || !league::may_see_private(entrant, call.account)) continue;
    const std::string_view errors = stored.match.standard_error[place];
    shown["private"] = {
        {"submission", number_of(stored.listed.seats[place].submission)},
        {"errors", printable_lines(errors.substr(errors.size() - std::min(errors.size(), kShownOfStandardError)))}};
  }
  return bots;
}

int deal_asked_for(const Call& call, const Leg& leg) {
  const std::int64_t asked = parse_integer(call.query("deal").value_or("")).value_or(1);
  return static_cast<int>(std::max<std::int64_t>(std::min<std::int64_t>(asked, leg.steps()), 1));
}

// The script fetches a block of deals from the page's own path, so that the block's relative links work in the page.
Response block(const Call& call, const Leg& leg) {
  if (!leg.has_log()) throw HttpError(403, {"log.kept_back"});
  const int first = deal_asked_for(call, leg);
  return {.type = "text/html",
          .body = Replay(call, leg).stages({first, std::min(first + kDealsPerBlock - 1, leg.steps())})};
}

Response match(const Call& call) {
  const Leg leg(call, call.match());
  if (call.query_flag("block")) return block(call, leg);
  const ListedMatch& listed = leg.stored.listed;
  const bool is_pruned = leg.stored.pruned;
  const League league = league::league_by_id(call.database, league::series_by_id(call.database, listed.series).league);
  Json data = {{"title", join(names_of(listed.result.bots), " – ")},
               {"match", number_of(listed.id)},
               {"series", series_title(call, listed.kind, listed.round.value_or(0))},
               {"fixture", listed.result.fixture},
               {"deals", say_count(call, "count.deals", listed.result.deals)},
               {"when", call.calendar(league.settings).say(listed.played_at, call.locale)},
               {"unsandboxed", !listed.result.sandboxed},
               {"worker", listed.result.worker},
               {"bots", bots_in(call, leg)},
               {"pruned", is_pruned},
               {"kept_back", !is_pruned && leg.access.extent == Extent::none},
               {"own_seat", !is_pruned && leg.viewer},
               {"has_log", leg.has_log()}};
  for (const MatchId id : league::legs_of(call.database, listed.fixture)) {
    const Json link = {{"id", number_of(id)}, {"number", data["legs"].size() + 1}, {"here", id == listed.id}};
    data["legs"].push_back(link);
    if (!is_pruned && id == leg.access.shown_leg) data["shown_leg"] = link;
  }
  if (leg.has_log() && leg.steps() > 0) data["replay"] = Replay(call, leg).overview(deal_asked_for(call, leg));
  return render_page(call, "match", std::move(data), &league);
}

template <auto kFile>
Response download(const Call& call) {
  const std::string& what = call.request.path.back();
  return as_attachment(kFile(call),
                       fmt::format("match-{}-{}.{}", call.number_in_path("id"), what, what == "log" ? "jsonl" : "txt"));
}

}  // namespace

std::vector<Page> match_pages() {
  using enum Route::Access;
  return {{"/matches/{id}", anyone, match},
          download_page("/matches/{id}/log", anyone, download<match_log>),
          download_page("/matches/{id}/input", account, download<match_input>),
          download_page("/matches/{id}/stderr", account, download<match_standard_error>)};
}

}  // namespace liga::web
