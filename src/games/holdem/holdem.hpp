#pragma once

#include "liga/games/game.hpp"

namespace liga::games::holdem {

Game game();

}  // namespace liga::games::holdem
