#pragma once

#include "liga/games/game.hpp"
#include "match/slot_context.hpp"

namespace liga::referee {

// Plays `state` to its end between fresh processes that connect over TCP. No process survives the call.
std::vector<SeatResult> play_over_tcp(SlotContext& slot, const games::TcpTransport& tcp, games::State& state,
                                      const std::vector<SeatSetup>& setups);

}  // namespace liga::referee
