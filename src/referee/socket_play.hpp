#pragma once

#include "bench.hpp"
#include "liga/games/game.hpp"

namespace liga::referee {

// Drives a state to its end between fresh processes that connect over TCP. They are all dead when it returns or throws.
std::vector<Conduct> play_over_tcp(Bench& bench, const games::Tcp& tcp, games::State& state,
                                   const std::vector<Setup>& setups);

}  // namespace liga::referee
