#pragma once

#include "helper/request.hpp"

namespace liga::sandbox::helper {

// Puts the plan's links, or a copy of the program's files, into the empty scratch folder. `owner` gets the copy unless
// it is 0.
void fill_scratch(const Request& request, uid_t owner);

}  // namespace liga::sandbox::helper
