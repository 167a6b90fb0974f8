#pragma once

#include <memory>

#include "helper/call.hpp"
#include "helper/request.hpp"

namespace liga::sandbox::helper {

// Carries out the steps of run_init() by one means. Init owns it and uses it on its first thread, unless a function
// says otherwise. A step that fails is reported through Request::require(), which ends init.
class Confiner {
 public:
  virtual ~Confiner() = default;

  virtual void shed_privileges() = 0;
  // Leaves only the plan's files within reach, with an empty scratch folder.
  virtual void hide_files() = 0;
  // Sends Liga a `network` report with the descriptors that Loopback needs.
  virtual void open_network() = 0;
  // Runs once on the launcher's thread, before that installs the filter.
  virtual void confine_launcher() = 0;
  // Runs before each new process executes the program, in that process or in init. Returns -1 with errno set if it
  // fails.
  virtual int gather_tree(pid_t program) = 0;

  // Answers a call whose rule is Plan::Rule::Action::supervise. `program` is the tree's first process.
  virtual Answer supervise(const Call& /*call*/, pid_t /*program*/) { return Answer::failure(ENOSYS); }
  // Enforces the limits that the kernel does not. Returns the milliseconds until it must be called again, or -1.
  virtual int enforce_limits() { return -1; }
  // Signals all of the tree. `program` is 0 once the first process has been reaped.
  virtual void signal_tree(pid_t program, int signal) = 0;

  // Removes every trace of a dead tree, and leaves an empty scratch folder. Returns false if it could not.
  virtual bool clear_traces() = 0;

  // Returns the user who must own what init puts in the scratch folder, or 0 for init's own.
  [[nodiscard]] virtual uid_t scratch_owner() const { return 0; }
};

// Each confiner borrows the request.
std::unique_ptr<Confiner> confine_by_namespaces(const Request& request);
std::unique_ptr<Confiner> confine_by_landlock(const Request& request);
std::unique_ptr<Confiner> leave_unconfined(const Request& request);

}  // namespace liga::sandbox::helper
