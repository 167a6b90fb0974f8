#pragma once

#include "liga/games/game.hpp"

namespace liga::games::blef {

// The game of docs/blef.md.
Game game();

}  // namespace liga::games::blef
