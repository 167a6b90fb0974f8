#pragma once

#include "liga/coach/coach.hpp"

namespace liga::coach {

// The habits in which a strategy differs from master's at most cost. They share out what it gives away beyond master.
std::vector<Leak> find_leaks(const Strategy& strategy, Depth depth, double exploitability);

}  // namespace liga::coach
