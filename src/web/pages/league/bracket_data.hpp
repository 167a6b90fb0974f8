#pragma once

#include <optional>

#include "liga/league/standings/cups.hpp"
#include "requests/call.hpp"

// Makes the data of the template "ties", which draws a cup's bracket.
namespace liga::web {

// Returns the champion, if there is one yet, and the bracket's halves. Rounds that had ended in `earlier` are left out,
// so that what is new fits on a screen.
Json ties_data(const Call& call, const league::Cup& cup, const std::optional<league::Cup>& earlier = {});

}  // namespace liga::web
