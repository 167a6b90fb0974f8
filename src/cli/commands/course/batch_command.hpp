#pragma once

#include "arguments/command.hpp"

namespace liga::cli {

// Runs `liga submit --each`.
ExitStatus submit_each(const Arguments& arguments);

}  // namespace liga::cli
