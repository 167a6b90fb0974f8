#pragma once

#include "arguments/command.hpp"

namespace liga::cli {

// Runs the command that `words` name, or prints the help or the version. `words` are the arguments after the program's
// name. Throws UsageError if they cannot be parsed, and whatever the command throws.
ExitStatus run_command_line(std::vector<std::string> words);

}  // namespace liga::cli
