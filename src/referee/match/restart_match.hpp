#pragma once

#include "liga/games/restarts.hpp"
#include "match/slot_context.hpp"

namespace liga::referee {

// Plays a match whose bots are started afresh for each turn, unless they ask to stay. The seats that are due think one
// after another, so each has the whole core. Returns a result for each setup.
std::vector<SeatResult> play_with_restarts(SlotContext& slot, const games::Restarts& restarts, games::State& state,
                                           const std::vector<SeatSetup>& setups);

// Plays one turn of a seat that is due. Returns nothing if the bot faults, and else whether it asked to stay.
std::optional<bool> play_one_restart(SlotContext& slot, const games::Restarts& restarts, games::State& state,
                                     const SeatSetup& setup);

}  // namespace liga::referee
