#include "pages/matches/replay.hpp"

#include <algorithm>

#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "pages/common/chart.hpp"
#include "pages/common/page.hpp"
#include "pages/common/templates.hpp"
#include "pages/common/words.hpp"
#include "pages/matches/transcripts.hpp"
#include "requests/links.hpp"

namespace liga::web {

Replay::Replay(const Call& call, const Leg& leg) : call_(call), leg_(leg) {
  // The legs of a game with a judge part ways at the first move, so their turns do not match.
  if (leg.game.judged) return;
  const std::vector<MatchId> legs = league::legs_of(call.database, leg.stored.listed.fixture);
  auto next = legs.size() > 1 ? league::find_match(call.database, legs[leg.result().leg % legs.size()]) : std::nullopt;
  if (next && !mirror_.emplace(call, std::move(*next)).has_log()) mirror_.reset();
}

std::string Replay::stages(games::DealRange range) const {
  const Json own = side_of(leg_, range);
  const Json other = mirror_ ? side_of(*mirror_, range) : Json();
  const Transcripts transcripts(call_, leg_, range);
  std::string html;
  for (int deal = range.first; deal <= range.last; ++deal) {
    html += render("stage",
                   {{"deal", deal},
                    {"root", path_to_root(call_.request)},
                    {"by_turns", leg_.game.judged != nullptr},
                    {"own", own[deal - range.first]},
                    {"transcripts", transcripts.of_deal(deal)},
                    {"mirror", mirror_ ? other[deal - range.first] : Json()}},
                   call_.locale);
  }
  return html;
}

Json Replay::chart_of(const games::MatchReport& report, int deal) const {
  const std::vector<std::string> names = names_of(leg_.result().bots);
  const int last = leg_.steps();
  Chart::Axis up{0, 1};
  for (const auto& curve : report.curve)
    up = {std::min(up.first, static_cast<double>(std::ranges::min(curve))),
          std::max(up.last, static_cast<double>(std::ranges::max(curve)))};
  const std::string measure = say(call_, "measure." + leg_.table.measure);
  Chart chart({0, static_cast<double>(last)}, up, say(call_, "match.chart", {{"measure", measure}}));
  for (std::size_t bot = 0; bot < names.size(); ++bot) chart.add_line(downsample(report.curve[bot]), bot, names[bot]);
  Json data = chart.json();
  data["cursor"] = 100.0 * deal / last;
  return data;
}

Json Replay::overview(const games::MatchReport& report, int deal) const {
  const int last = leg_.steps();
  Json data = {{"chart", report.curve.empty() ? Json() : chart_of(report, deal)},
               {"deal", deal},
               {"last", last},
               {"block", kDealsPerBlock},
               {"previous", std::max(deal - 1, 1)},
               {"following", std::min(deal + 1, last)},
               {"stage", stages({deal, deal})},
               {"jumps", Json::array()}};
  for (const games::Highlights& kind : report.highlights) {
    if (!kind.deals.empty()) data["jumps"].push_back(links_to(call_, kind, names_of(leg_.result().bots)));
  }
  return data;
}

Json Replay::side_of(const Leg& leg, games::DealRange range) const {
  const MatchResult& result = leg.result();
  const Match& match = leg.stored.match;
  Json scenes = leg.game.log_format(match.rules)
                    ->scenes(match.deals, {names_of(result.bots), range, leg.viewer, call_.locale,
                                           games::UnfinishedDeal::of(match)});
  Json sides = Json::array();
  for (int deal = range.first; deal <= range.last; ++deal) {
    Json& side = sides.emplace_back(
        Json{{"id", number_of(leg.stored.listed.id)}, {"leg", result.leg}, {"faults", Json::array()}, {"scene", ""}});
    if (const std::size_t index = deal - range.first; index < scenes.size())
      side["scene"] = render_game_part(call_, leg.game, "deal", std::move(scenes[index]));
    for (const BotResult& bot : result.bots) {
      if (bot.fault && bot.fault->deal == deal) side["faults"].push_back(fault_of(call_, bot));
    }
    side["over"] = side["scene"] == "" && side["faults"].empty();
  }
  return sides;
}

Json links_to(const Call& call, const games::Highlights& highlights, const std::vector<std::string>& names) {
  Json links = {{"label", say(call, highlights.title)}, {"deals", Json::array()}};
  for (const auto& [number, amount, entrants] : highlights.deals) {
    std::vector<std::string> whose;
    whose.reserve(entrants.size());
    for (const std::size_t entrant : entrants) whose.push_back(names[entrant]);
    links["deals"].push_back({{"number", number}, {"amount", amount}, {"whose", join(whose, ", ")}});
  }
  return links;
}

}  // namespace liga::web
