#pragma once

#include <string>
#include <vector>

#include "liga/admission/game_check.hpp"
#include "liga/model/match_record.hpp"

namespace liga::admission {

// Says how the points fell to the seats in first legs between copies of one bot. There must be at least two results.
GameFinding seat_advantage_in(const std::vector<MatchResult>& results, const std::string& bot);

}  // namespace liga::admission
