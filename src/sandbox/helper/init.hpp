#pragma once

#include "helper/request.hpp"

namespace liga::sandbox::helper {

// Confines the calling process as the plan says, and then runs trees until Liga has done with it.
[[noreturn]] void run_init(Request& request);

}  // namespace liga::sandbox::helper
