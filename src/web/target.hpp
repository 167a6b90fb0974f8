#pragma once

#include <string_view>

#include "message.hpp"

namespace liga::web {

// Fills in a request's path and query. False if `target` is not a path.
bool read_target(std::string_view target, Request& request);

}  // namespace liga::web
