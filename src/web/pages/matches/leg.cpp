#include "pages/matches/leg.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "pages/common/words.hpp"

namespace liga::web {

Leg::Leg(const Call& call, StoredMatch whole)
    : stored(std::move(whole)),
      game(call.game(stored.match.game)),
      table(game.table(stored.match.rules)),
      access(league::access_to(call.database, call.account, stored.listed)) {
  stored.listed = league::result_for(call.database, call.account, std::move(stored.listed));
  stored.match.result = stored.listed.result;
  if (access.extent == league::LogAccess::Extent::own_seat && access.place)
    viewer = games::Perspective::of(result(), *access.place);
  if (!has_log()) return;
  for (std::size_t place = 0; place < stored.listed.seats.size(); ++place) {
    const Entrant entrant = league::entrant_by_id(call.database, stored.listed.seats[place].entrant);
    const bool is_private = entrant.status != Entrant::Status::house && league::may_see_private(entrant, call.account);
    if (is_private) private_places.push_back(place);
    if (is_private || (game.judged && !viewer)) transcribed_places.push_back(place);
  }
}

bool Leg::has_log() const { return !stored.pruned && (access.extent == league::LogAccess::Extent::whole || viewer); }

int Leg::steps() const {
  int last = result().deals + (table.has_closing_scene ? 1 : 0);
  for (const BotResult& bot : result().bots) last = std::max(last, bot.fault ? bot.fault->deal : 0);
  return std::min(last, viewer ? viewer->last_deal : games::DealRange().last);
}

Json fault_of(const Call& call, const BotResult& bot) {
  if (!bot.fault) return nullptr;
  return {{"name", bot.name},
          {"kind", say(call, "fault." + std::string(name_of(bot.fault->kind)))},
          {"deal", bot.fault->deal},
          {"message", bot.fault->message.text(call.locale)}};
}

Json scoreboard_of(const Call& call, const Leg& leg) {
  const StoredMatch& stored = leg.stored;
  Json bots = Json::array();
  for (std::size_t place = 0; place < stored.listed.seats.size(); ++place) {
    const BotResult& bot = stored.match.result.bots[place];
    const Entrant entrant = league::entrant_by_id(call.database, stored.listed.seats[place].entrant);
    const bool is_house = entrant.status == Entrant::Status::house;
    const auto in_ms = [&](std::chrono::microseconds time) {
      return decimal(static_cast<double>(time.count()) / 1000, 1, call.locale);
    };
    bots.push_back(
        Json{{"place", place},
             {"name", bot.name},
             {"entrant", is_house ? Json() : Json(number_of(entrant.id))},
             {"score", bot.placing.score.text(call.locale)},
             {"points", say_points(call, bot.placing.points)},
             {"strikes", bot.placing.strikes == 0 ? "" : say_count(call, "count.strikes", bot.placing.strikes)},
             {"won", bot.placing.finish == Finish::win},
             {"finish", say(call, "finish." + std::string(name_of(bot.placing.finish)))},
             {"time", in_ms(bot.resource_use.charged)},
             {"slowest", in_ms(bot.resource_use.slowest)},
             {"fault", fault_of(call, bot)}});
  }
  return bots;
}

}  // namespace liga::web
