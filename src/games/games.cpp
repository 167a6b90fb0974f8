#include <algorithm>

#include "blef/blef.hpp"
#include "bridge/bridge.hpp"
#include "holdem/holdem.hpp"
#include "liga/core/text.hpp"
#include "liga/games/game.hpp"
#include "septica/septica.hpp"

namespace liga::games {
namespace {

template <typename Named>
const Named& find(const std::vector<Named>& choices, std::string_view what, std::string_view name) {
  const auto found = std::ranges::find(choices, name, &Named::name);
  if (found != choices.end()) return *found;
  throw UsageError(no_such(what, name, names_of(choices)));
}

}  // namespace

const std::vector<Game>& all() {
  static const std::vector<Game> games = {blef::game(), holdem::game(), septica::game(), bridge::game()};
  return games;
}

const Game& named(std::string_view name) { return find(all(), "game", name); }

const HouseBot& Game::house_bot(std::string_view bot) const {
  const std::string_view wanted = bot.substr(bot.starts_with(kHouse) ? kHouse.size() : 0);
  const auto has_it = [&](const Game& game) {
    return std::ranges::count(game.house_bots, wanted, &HouseBot::name) != 0;
  };
  if (const auto other = std::ranges::find_if(all(), has_it); !has_it(*this) && other != all().end())
    throw UsageError(Message{"house.other_game", {{"typed", std::string(wanted)}, {"game", other->name}}});
  return find(house_bots, "house bot", wanted);
}

Settings Game::seated(const Settings& given, std::size_t bots) const {
  Settings own = Settings::of(settings, given);
  if (!seats_setting.empty() && bots >= 2)
    own.set(seats_setting, std::min(static_cast<std::int64_t>(bots), own.number(seats_setting)));
  return own;
}

std::vector<Resource> starters(const Game& game) {
  std::vector<Resource> found;
  for (const Resource& file : resources()) {
    if (!ascii_lower(file.path).starts_with("bots/" + game.name + "/starter.")) continue;
    found.insert(file.path == game.house_bot("starter").file ? found.begin() : found.end(), file);
  }
  return found;
}

}  // namespace liga::games
