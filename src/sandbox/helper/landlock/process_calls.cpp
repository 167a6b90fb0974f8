#include "helper/landlock/process_calls.hpp"

#include <sched.h>
#include <sys/utsname.h>

#include <cstring>

#include "helper/landlock/file_view.hpp"
#include "helper/process_group.hpp"
#include "protocol/call_kinds.hpp"

namespace liga::sandbox::helper {
namespace {

constexpr int kNewNamespaces =
    CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;

// The id is in a register, so the caller cannot change it after this check.
Answer check_target(const Call& call, const ProcessArgument& target, pid_t program) {
  const int id = call.integer(target.argument);
  if (target.names == ProcessArgument::Names::clock) {
    // A processor clock's id is negative, and holds the inverted id of its process above three bits.
    const pid_t process = id >= 0 ? 0 : ~(id >> 3);
    return process == 0 || is_in_tree(process, program) ? Answer::left_to_kernel() : Answer::failure(EINVAL);
  }
  const bool is_own_group = call.number == SYS_kill && id == -program;
  return id == 0 || is_own_group || is_in_tree(id, program) ? Answer::left_to_kernel() : Answer::failure(ESRCH);
}

// RLIMIT_NPROC would count all of this user's processes, and root's not at all. Threads that ask at the same moment are
// each let through, so a tree that tries can come to just under twice its limit.
Answer start_thread_or_process(const Plan& plan, const Call& call) {
  if (call.number == SYS_clone && (call.integer(0) & kNewNamespaces) != 0) return Answer::failure(EPERM);
  return find_descendants().threads < plan.threads ? Answer::left_to_kernel() : Answer::failure(EAGAIN);
}

Answer name_system(const Call& call) {
  utsname system{};
  ::uname(&system);
  std::strncpy(system.nodename, "liga", sizeof system.nodename);
  std::strncpy(system.domainname, "(none)", sizeof system.domainname);
  return call.write(0, std::as_bytes(std::span(&system, 1))) ? Answer() : Answer::failure(EFAULT);
}

}  // namespace

Answer answer_process_call(const Plan& plan, const Call& call, pid_t program) {
  if (const ProcessArgument* target = process_argument_of(call.number)) return check_target(call, *target, program);
  if (call.number == SYS_uname) return name_system(call);
  // No process may leave the group, since the tree is stopped and killed through it.
  if (call.number == SYS_setsid) return {call.thread};
  if (call.number == SYS_setpgid) return {};
  return start_thread_or_process(plan, call);
}

}  // namespace liga::sandbox::helper
