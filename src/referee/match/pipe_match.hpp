#pragma once

#include "match/slot_context.hpp"

namespace liga::referee {

// Plays `state` to its end between fresh processes, over their standard streams. No process survives the call.
std::vector<SeatResult> play_over_pipes(SlotContext& slot, games::State& state, const std::vector<SeatSetup>& setups);

}  // namespace liga::referee
