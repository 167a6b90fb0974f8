#pragma once

#include "liga/games/game.hpp"
#include "slot_context.hpp"

namespace liga::referee {

// Drives a state to its end between fresh processes that connect over TCP. They are all dead when it returns or throws.
std::vector<SeatResult> play_over_tcp(SlotContext& slot, const games::Tcp& tcp, games::State& state,
                                      const std::vector<Setup>& setups);

}  // namespace liga::referee
