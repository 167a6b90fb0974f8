#include "liga/games/game.hpp"

#include <algorithm>

#include "liga/core/spelling.hpp"

namespace liga::games {

const HouseBot& Game::house_bot(std::string_view bot) const {
  const std::string_view wanted = bot.substr(bot.starts_with(kHouse) ? kHouse.size() : 0);
  const auto found = std::ranges::find(house_bots, wanted, &HouseBot::name);
  if (found != house_bots.end()) return *found;
  if (const auto other = foreign_house_bots.find(wanted); other != foreign_house_bots.end())
    throw UsageError(Message{"house.other_game", {{"typed", std::string(wanted)}, {"game", other->second}}});
  throw UsageError(no_such("house bot", wanted, names_of(house_bots)));
}

Settings Game::settings_for(const Settings& given, std::size_t bots) const {
  Settings own = Settings::of(settings, given);
  if (!seats_setting.empty() && bots >= 2)
    own.set(seats_setting, std::min(static_cast<std::int64_t>(bots), own.number(seats_setting)));
  return own;
}

}  // namespace liga::games
