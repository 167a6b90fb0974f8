#pragma once

#include "liga/games/game.hpp"

namespace liga::games::bridge {

// Describes the game of docs/bridge.md.
Game game();

}  // namespace liga::games::bridge
