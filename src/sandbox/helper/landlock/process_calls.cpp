#include "helper/landlock/process_calls.hpp"

#include <sched.h>
#include <sys/utsname.h>

#include <csignal>
#include <cstring>
#include <ranges>

#include "helper/process_group.hpp"
#include "protocol/call_kinds.hpp"

namespace liga::sandbox::helper {
namespace {

constexpr std::size_t kMostLeaders = 64;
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
  return id == 0 || is_in_tree(id, program) ? Answer::left_to_kernel() : Answer::failure(ESRCH);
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

// A signal fails a call that is waiting for init, unless its handler asks for calls to be restarted. A shell's fork
// must not fail because another of its children has ended, so that handler is made to ask.
Answer restart_after_children(const Call& call) {
  struct {
    void* handler;
    unsigned long flags;
  } action{};
  const auto bytes = std::as_writable_bytes(std::span(&action, 1));
  if (call.integer(0) != SIGCHLD || !call.read(1, bytes) || (action.flags & SA_RESTART) != 0)
    return Answer::left_to_kernel();
  action.flags |= SA_RESTART;
  std::ignore = call.write(1, bytes);
  return Answer::left_to_kernel();
}

}  // namespace

Answer ProcessCalls::answer(const Call& call) {
  if (call.number == SYS_kill && call.integer(0) <= 0) return signal_group(call);
  if (const ProcessArgument* target = process_argument_of(call.number)) return check_target(call, *target, program_);
  if (call.number == SYS_uname) return name_system(call);
  if (call.number == SYS_rt_sigaction) return restart_after_children(call);
  if (call.number == SYS_setsid || call.number == SYS_setpgid) return start_group(call);
  return start_thread_or_process(plan_, call);
}

Answer ProcessCalls::start_group(const Call& call) {
  const bool is_session = call.number == SYS_setsid;
  const pid_t process = is_session || call.integer(0) == 0 ? process_of(call.thread) : call.integer(0);
  if (!is_in_tree(process, program_)) return Answer::failure(ESRCH);
  if (is_session || call.integer(1) == 0 || call.integer(1) == process) leaders_.push_back(process);
  if (leaders_.size() > kMostLeaders) leaders_.pop_front();
  return {is_session ? process : 0};
}

Answer ProcessCalls::signal_group(const Call& call) const {
  const pid_t group = call.integer(0);
  const pid_t caller = process_of(call.thread);
  for (const pid_t leader : std::views::reverse(leaders_)) {
    if (!is_in_tree(leader, program_)) continue;
    std::vector<pid_t> members = find_descendants(leader).processes;
    members.push_back(leader);
    if (group == 0 ? !is_among(members, caller) : group != -leader) continue;
    for (const pid_t member : members) ::kill(member, call.integer(1));
    return {};
  }
  return group == 0 || group == -program_ ? Answer::left_to_kernel() : Answer::failure(ESRCH);
}

}  // namespace liga::sandbox::helper
