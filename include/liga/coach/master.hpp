#pragma once

#include <functional>
#include <string>

#include "liga/coach/strategy.hpp"

// The house bot `master` holds solutions for several depths, as tables in its source. Any thread may call these.
namespace liga::coach {

// Gives the strategy of the `master` that is built into this program.
Strategy master_at(StackDepth depth);

// Solves every depth, and gives master's source with fresh tables. `progress` is told how many depths are done.
std::string write_master(std::size_t threads, const std::function<void(int done, int total)>& progress);

// Draws how often each hand makes each bid and limit.
std::string strategy_svg(const Strategy& strategy, StackDepth depth);

}  // namespace liga::coach
