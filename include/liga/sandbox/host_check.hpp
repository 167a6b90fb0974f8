#pragma once

#include <vector>

#include "liga/core/message.hpp"

namespace liga::sandbox {

// Says whether this host offers one protection or facility, for `liga doctor`. It is a plain value.
struct HostFinding {
  enum class State { present, missing, optional_missing };

  Message name;
  State state = State::present;
  Message detail;  // how the facility is provided, or what to change to get it
};

// Starts a sandbox of every profile, and reports each failure as a finding. Any thread may call it. It throws HostError
// if it cannot write to the cache, and UsageError for a mistake in sandbox.jsonc.
std::vector<HostFinding> examine_host();

}  // namespace liga::sandbox
