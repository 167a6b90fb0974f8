#pragma once

#include "liga/games/game.hpp"

namespace liga::games {

// Returns the games that are compiled into Liga, for a Catalogue. Any thread may call it.
std::vector<Game> built_in_games();

}  // namespace liga::games
