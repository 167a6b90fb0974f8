#pragma once

#include <string>

#include "liga/games/game.hpp"

namespace liga::web {

// Returns the path of the game's own viewer from the site's root, or empty text if the game has none.
std::string viewer_path(const games::Game& game);

}  // namespace liga::web
