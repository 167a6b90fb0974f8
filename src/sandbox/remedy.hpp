#pragma once

#include <string>

#include "plan.hpp"

namespace liga::sandbox {

// Throws a HostError that names the step that failed, the cause, and what to change. `path` is what was being shown for
// Step::bind, and otherwise the program.
[[noreturn]] void throw_setup_failure(SetupStep step, int code, const std::string& path);

}  // namespace liga::sandbox
