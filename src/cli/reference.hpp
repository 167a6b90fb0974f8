#pragma once

#include "arguments/command.hpp"

// The manual page and the completion script are made from the definitions of the commands, so they stay in step.
namespace liga::cli {

void print_manual_page(const CommandList& commands);
void print_bash_completion(const CommandList& commands);

}  // namespace liga::cli
