#pragma once

#include <map>
#include <mutex>
#include <string_view>
#include <vector>

#include "liga/games/game.hpp"

namespace liga::games {

// The games that this process knows: those that come with Liga, and the versions of judged games that it has loaded.
// The program makes one when it starts, and passes it to all code that looks a game up. That code borrows it, so it
// must outlive them. A game is never changed or dropped, so references to games stay valid. Any thread may call it.
class Catalogue {
 public:
  // `games` must not be empty. The first is the default game.
  explicit Catalogue(std::vector<Game> games);

  // These three know only the games that come with Liga, whose judges have not been built.
  [[nodiscard]] const std::vector<Game>& all() const { return games_; }
  [[nodiscard]] const Game& default_game() const { return games_.front(); }
  // Throws UsageError, with the nearest name, if there is no such game.
  [[nodiscard]] const Game& named(std::string_view name) const;

  // Takes a judged game whose judge has been built, unless its version is known already, and returns the game kept.
  const Game& add_version(Game game) const;  // NOLINT(modernize-use-nodiscard): a caller may look the game up later
  // Returns a game that was kept, or null if there is none of that version.
  [[nodiscard]] const Game* find_version(const Digest& version) const;
  // Returns the game that is ready to play under this id. Throws UsageError if there is none.
  [[nodiscard]] const Game& of(const GameId& id) const;

 private:
  std::vector<Game> games_;
  mutable std::mutex mutex_;
  mutable std::map<Bytes32, Game> kept_;
};

}  // namespace liga::games
