#pragma once

#include "liga/games/game.hpp"

namespace liga::games::bridge {

Game game();

}  // namespace liga::games::bridge
