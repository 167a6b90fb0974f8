#pragma once

#include <functional>
#include <string>

#include "liga/coach/strategy.hpp"

namespace liga::coach {

// The house bot `master`: solutions for several depths of stack, as tables in its source.

// How the one in this program plays.
Strategy master_at(Depth depth);

// Solves every depth, and gives that source with fresh tables. `progress` is told how many of them are done.
std::string write_master(std::size_t threads, const std::function<void(int done, int total)>& progress);

// A picture, as SVG, of how often each hand makes each bid and limit.
std::string draw(const Strategy& strategy, Depth depth);

}  // namespace liga::coach
