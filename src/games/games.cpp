#include <algorithm>

#include "blef/blef.hpp"
#include "liga/core/text.hpp"
#include "liga/games/game.hpp"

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
  static const std::vector<Game> games = {blef::game()};
  return games;
}

const Game& named(std::string_view name) { return find(all(), "game", name); }

const HouseBot& Game::house_bot(std::string_view bot) const { return find(house_bots, "house bot", bot); }

}  // namespace liga::games
