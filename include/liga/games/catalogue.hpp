#pragma once

#include <string_view>
#include <vector>

#include "liga/games/game.hpp"

namespace liga::games {

// The games that can be played. The program makes one when it starts, and passes it to all code that looks a game up
// by its name. That code borrows it, so it must outlive them. It never changes, so any thread may read it.
class Catalogue {
 public:
  // `games` must not be empty. The first is the default game.
  explicit Catalogue(std::vector<Game> games);

  [[nodiscard]] const std::vector<Game>& all() const { return games_; }
  [[nodiscard]] const Game& default_game() const { return games_.front(); }
  // Throws UsageError, with the nearest name, if there is no such game.
  [[nodiscard]] const Game& named(std::string_view name) const;

 private:
  std::vector<Game> games_;
};

}  // namespace liga::games
