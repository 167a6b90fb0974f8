#pragma once

#include "arguments/command.hpp"

namespace liga::cli {

// Returns every command of the program, in the order that the help shows them.
const CommandList& all_commands();

}  // namespace liga::cli
