#pragma once

#include <string>

#include "plan.hpp"

namespace liga::sandbox {

// Throws a HostError that names the step that failed in starting `program`, the cause, and what to change.
[[noreturn]] void throw_setup_failure(Step step, int code, const std::string& program);

}  // namespace liga::sandbox
