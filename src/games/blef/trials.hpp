#pragma once

#include "liga/games/blef/deal.hpp"
#include "liga/games/game.hpp"

namespace liga::games::blef {

// Game::examine for Blef.
std::vector<Message> examine(const Terms& terms, const Candidate& candidate);

}  // namespace liga::games::blef
