#pragma once

#include "helper/call.hpp"
#include "protocol/plan.hpp"

namespace liga::sandbox::helper {

// Answers any of kProcessCalls and kProcessArguments as a pid namespace would: other processes do not exist, and the
// tree has a limit on its threads. `program` is the tree's first process.
Answer answer_process_call(const Plan& plan, const Call& call, pid_t program);

}  // namespace liga::sandbox::helper
