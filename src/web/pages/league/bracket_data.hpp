#pragma once

#include <optional>

#include "liga/league/standings/cups.hpp"
#include "requests/call.hpp"

// Makes the data of the template "ties", which draws a cup's bracket.
namespace liga::web {

// Returns the winners' half with the finals, and then any losers' half. Each has a column for each round. Rounds that
// had ended in `earlier` are left out, so that what is new fits on a screen.
Json halves_of(const Call& call, const league::Cup& cup, const std::optional<league::Cup>& earlier = {});

}  // namespace liga::web
