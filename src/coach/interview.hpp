#pragma once

#include "estimate.hpp"
#include "liga/referee/referee.hpp"

namespace liga::coach {

// Shows a bot every hand repeatedly, at the first deal's stake and stacks, until there are enough answers or the time
// is used up. Throws as assess() does.
Answers interview(referee::Referee& referee, const games::Game& game, const Digest& program,
                  const games::blef::Terms& terms, const Limits& limits);

}  // namespace liga::coach
