#include "liga/games/catalogue.hpp"

#include <algorithm>

#include "liga/core/spelling.hpp"

namespace liga::games {

Catalogue::Catalogue(std::vector<Game> games) : games_(std::move(games)) {
  for (Game& game : games_) {
    for (const Game& other : games_) {
      if (&other == &game) continue;
      for (const HouseBot& bot : other.house_bots) game.foreign_house_bots.emplace(bot.name, other.name);
    }
  }
}

const Game& Catalogue::named(std::string_view name) const {
  const auto found = std::ranges::find(games_, name, &Game::name);
  if (found == games_.end()) throw UsageError(no_such("game", name, names_of(games_)));
  return *found;
}

}  // namespace liga::games
