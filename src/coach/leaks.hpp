#pragma once

#include "liga/coach/coach.hpp"

namespace liga::coach {

// The few simple changes that lower a strategy's exploitability most, each by more than `least`.
std::vector<Leak> find_leaks(Strategy strategy, Depth depth, double least);

}  // namespace liga::coach
