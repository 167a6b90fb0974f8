#pragma once

#include "liga/coach/coach.hpp"

namespace liga::coach {

// How a bot would play after doing what each leak's tip says.
Strategy with_tips(Strategy strategy, Depth depth, const std::vector<Leak>& leaks);

// Master's amounts are sound only beside the rest of its play. This moves each tip's amount
// for as long as that makes the bot with all the tips harder to beat.
void fit_tips(const Strategy& strategy, Depth depth, std::vector<Leak>& leaks);

}  // namespace liga::coach
