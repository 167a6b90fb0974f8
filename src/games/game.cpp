#include "liga/games/game.hpp"

#include <algorithm>

#include "liga/core/spelling.hpp"

namespace liga::games {

HouseBot::HouseBot(std::string bot, Message words, std::string_view path, const std::string& prelude)
    : HouseBot(std::move(bot), std::move(words),
               std::vector<File>{{fs::path(path).filename(), prelude + std::string(resource(path))}}) {}

Message Game::word(const std::string& key) const {
  const auto found = words.find(key);
  return found != words.end() ? found->second : Message{name + '.' + key};
}

TableShape Game::table(const Settings& given) const {
  return make_table ? make_table(Settings::of(settings, given)) : rules(given)->table();
}

std::int64_t Game::fewest_entrants(const Settings& given) const {
  if (seats_setting.empty()) return static_cast<std::int64_t>(table(given).entrants);
  return std::ranges::find(settings, seats_setting, &Setting::name)->least;
}

const HouseBot& Game::house_bot(std::string_view bot) const {
  const std::string_view wanted = bot.substr(bot.starts_with(kHousePrefix) ? kHousePrefix.size() : 0);
  const auto found = std::ranges::find(house_bots, wanted, &HouseBot::name);
  if (found != house_bots.end()) return *found;
  if (const auto other = foreign_house_bots.find(wanted); other != foreign_house_bots.end())
    throw UsageError(Message{"house.other_game", {{"typed", std::string(wanted)}, {"game", other->second}}});
  if (house_bots.empty()) throw UsageError(Message{"house.none", {{"game", name}}});
  throw UsageError(no_such("house bot", wanted, names_of(house_bots)));
}

Settings Game::settings_for(const Settings& given, std::size_t bots) const {
  Settings own = Settings::of(settings, given);
  if (seats_setting.empty()) return own;
  const Setting& seats = *std::ranges::find(settings, seats_setting, &Setting::name);
  // A judge seats as many bots as are named, up to what its game allows.
  const std::int64_t most = judged ? seats.most : own.number(seats_setting);
  own.set(seats_setting, std::clamp(static_cast<std::int64_t>(bots), seats.least, most));
  return own;
}

Message label_of(const Game& game, const Setting& setting, const std::string& word) {
  const std::string key = "setting." + setting.name + (word.empty() ? "" : '.' + word);
  return std::ranges::count(game.settings, setting.name, &Setting::name) != 0 ? game.word(key) : Message{key};
}

}  // namespace liga::games
