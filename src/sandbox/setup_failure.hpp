#pragma once

#include <optional>
#include <string>

#include "liga/core/message.hpp"
#include "protocol/init_messages.hpp"

namespace liga::sandbox {

struct SetupFailure {
  SetupStep step = SetupStep::process;
  int code = 0;      // the step's errno
  std::string path;  // the program, or the path that could not be shown
};

// Returns whether this is how a kernel, a container or a security module forbids the step.
bool is_forbidden_by_host(const SetupFailure& failure);
// Names a forbidden step and its cause, and says what to change.
Message describe_forbidden(const SetupFailure& failure);

// Throws LastingHostError if trying again cannot help, and otherwise HostError. `other_way` is why the host's other way
// to confine could not be used.
[[noreturn]] void throw_setup_failure(const SetupFailure& failure, const std::optional<Message>& other_way);

}  // namespace liga::sandbox
