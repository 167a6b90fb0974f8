#pragma once

#include "liga/games/game.hpp"

namespace liga::games::septica {

Game game();

}  // namespace liga::games::septica
