#include "liga/games/catalogue.hpp"

#include <algorithm>

#include "liga/core/spelling.hpp"
#include "liga/core/unicode.hpp"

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

const Game& Catalogue::add_version(Game game) const {
  const Bytes32 version = game.version.value().bytes;
  const std::lock_guard lock(mutex_);
  return kept_.try_emplace(version, std::move(game)).first->second;
}

const Game* Catalogue::find_version(const Digest& version) const {
  const std::lock_guard lock(mutex_);
  const auto found = kept_.find(version.bytes);
  return found == kept_.end() ? nullptr : &found->second;
}

const Game& Catalogue::of(const GameId& id) const {
  const Game* game = id.version ? find_version(*id.version) : &named(id.name);
  if (game == nullptr || game->id() != id)
    throw UsageError(Message{"game.no_version", {{"game", excerpt(id.name)}, {"version", id.short_version()}}});
  return *game;
}

}  // namespace liga::games
