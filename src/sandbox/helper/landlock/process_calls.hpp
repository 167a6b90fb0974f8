#pragma once

#include <deque>

#include "helper/call.hpp"
#include "protocol/plan.hpp"

namespace liga::sandbox::helper {

// Answers one tree's calls on processes as a pid namespace would: other processes do not exist, and the tree has a
// limit on its threads.
class ProcessCalls {
 public:
  // Borrows the plan. `program` is the tree's first process.
  ProcessCalls(const Plan& plan, pid_t program) : plan_(plan), program_(program) {}

  // Answers any of kProcessCalls and kProcessArguments.
  Answer answer(const Call& call);

 private:
  Answer start_group(const Call& call);
  [[nodiscard]] Answer signal_group(const Call& call) const;

  const Plan& plan_;
  pid_t program_;
  // No process may really leave the program's group, since the tree is stopped and killed through it. These have asked
  // for a group of their own, as `timeout` does, and a signal to such a group goes to its leader's descendants.
  std::deque<pid_t> leaders_;
};

}  // namespace liga::sandbox::helper
