#pragma once

#include <vector>

#include "liga/coach/leaks.hpp"

namespace liga::coach {

// Gives the strategy of a bot that does what each leak's tip says.
Strategy with_tips(Strategy strategy, StackDepth depth, std::vector<Leak> leaks);

// Gives the leaks that have a worthwhile tip, the costliest first. The diagnoses must come in that order too.
//
// A kind of hand gets at most one tip for every time and one occasional tip, so that no two contradict each other.
// Master's amounts are sound only beside the rest of its play, so each is moved for as long as that makes the bot with
// all the tips harder to beat. A tip that then adds little to the others is dropped.
std::vector<Leak> make_tips(const Strategy& strategy, StackDepth depth, const std::vector<Diagnosis>& diagnoses);

}  // namespace liga::coach
