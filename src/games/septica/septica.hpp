#pragma once

#include "liga/games/game.hpp"

namespace liga::games::septica {

// Describes the game of docs/septica.md.
Game game();

}  // namespace liga::games::septica
