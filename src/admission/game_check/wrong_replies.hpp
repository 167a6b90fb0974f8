#pragma once

#include <vector>

#include "game_check/scripted_match.hpp"

namespace liga::admission {

// Returns deviations from a script that a careless judge does not survive, with the likeliest first. They are tried at
// each entrant's start, at each new form of reply, and at the end. Timeouts are among them if `with_faults` is set.
std::vector<Deviation> wrong_replies_for(const Script& script, std::size_t entrants, bool with_faults);

}  // namespace liga::admission
