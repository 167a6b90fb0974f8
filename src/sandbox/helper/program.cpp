#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include <csignal>
#include <ctime>

#include "helper/helper.hpp"

namespace liga::sandbox::helper {
namespace {

// The child shares init's memory and descriptors until it executes the program, and leaves its results here.
struct ChildState {
  const Request& request;
  uid_t user;
  int notifications = -1;
  std::int64_t setup_ns = 0;
  HelperReport failure{};

  long require(SetupStep step, long result) {
    if (result >= 0) return result;
    failure = {HelperReport::Kind::failed, step, errno};
    ::_exit(1);
  }
};

// These are raw system calls, because the C library's wrappers would also try to change init's user.
void switch_user(ChildState& child_state, uid_t user) {
  child_state.require(SetupStep::user, ::syscall(SYS_setresgid, user, user, user));
  child_state.require(SetupStep::user, ::syscall(SYS_setgroups, 0, nullptr));
  child_state.require(SetupStep::user, ::syscall(SYS_setresuid, user, user, user));
}

void install_filter(ChildState& child_state) {
  const std::string& code = child_state.request.plan.filter;
  const sock_fprog filter{static_cast<unsigned short>(code.size() / sizeof(sock_filter)),
                          reinterpret_cast<sock_filter*>(const_cast<char*>(code.data()))};
  child_state.require(SetupStep::filter, ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
  child_state.notifications = static_cast<int>(child_state.require(
      SetupStep::filter, ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &filter)));
}

int run_child(void* argument) {
  ChildState& child_state = *static_cast<ChildState*>(argument);
  const Request& request = child_state.request;
  const Plan& plan = request.plan;
  sigset_t none;
  sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  if (plan.root == Root::host) child_state.require(SetupStep::process, ::setpgid(0, 0));
  // The limits keep the program from using up the host's memory, processes and descriptors.
  for (const Plan::Limit& limit : plan.limits) {
    const rlimit both{limit.most, limit.most};
    child_state.require(SetupStep::limits, ::setrlimit(limit.resource, &both));
  }
  if (child_state.user != 0) switch_user(child_state, child_state.user);
  // The filter shuts off every system call that the profile does not list.
  if (!plan.filter.empty()) install_filter(child_state);

  timespec spent{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &spent);
  child_state.setup_ns = spent.tv_sec * 1'000'000'000 + spent.tv_nsec;
  if (plan.root == Root::empty) {
    ::execveat(request.passed(kExecutable), "", request.command.data(), request.environment.data(), AT_EMPTY_PATH);
  } else {
    ::execve(request.command[0], request.command.data(), request.environment.data());
  }
  return static_cast<int>(child_state.require(SetupStep::execute, -1));
}

}  // namespace

StartedProgram start_program(const Request& request, uid_t user) {
  alignas(16) static std::array<char, 16 * kKiB> stack;
  ChildState child_state{request, user};
  const pid_t process = request.require(
      SetupStep::process,
      ::clone(run_child, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK | CLONE_FILES | SIGCHLD, &child_state));
  if (child_state.failure.code != 0) {
    request.send(child_state.failure);
    ::_exit(1);
  }
  return {process, Descriptor(child_state.notifications), child_state.setup_ns};
}

}  // namespace liga::sandbox::helper
