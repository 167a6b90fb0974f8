#pragma once

#include <string>

#include "helper_protocol.hpp"

namespace liga::sandbox {

// Throws a HostError that names the step that failed, the cause, and what to change. `path` is the path that was being
// shown for SetupStep::bind, and otherwise the program.
[[noreturn]] void throw_setup_failure(SetupStep step, int code, const std::string& path);

}  // namespace liga::sandbox
