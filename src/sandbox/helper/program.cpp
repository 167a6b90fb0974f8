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

// The child shares init's memory and descriptors until it executes the program, and leaves its findings here.
struct Birth {
  const Request& request;
  uid_t user;
  int traps = -1;
  std::int64_t setup_ns = 0;
  HelperReport failure{};

  long require(SetupStep step, long result) {
    if (result >= 0) return result;
    failure = {HelperReport::Kind::failed, step, errno};
    ::_exit(1);
  }
};

// Raw calls, as the library's would also try to change init.
void become(Birth& birth, uid_t user) {
  birth.require(SetupStep::user, ::syscall(SYS_setresgid, user, user, user));
  birth.require(SetupStep::user, ::syscall(SYS_setgroups, 0, nullptr));
  birth.require(SetupStep::user, ::syscall(SYS_setresuid, user, user, user));
}

void install_filter(Birth& birth) {
  const std::string& code = birth.request.plan.filter;
  const sock_fprog filter{static_cast<unsigned short>(code.size() / sizeof(sock_filter)),
                          reinterpret_cast<sock_filter*>(const_cast<char*>(code.data()))};
  birth.require(SetupStep::filter, ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
  birth.traps = static_cast<int>(birth.require(
      SetupStep::filter, ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &filter)));
}

int run_child(void* argument) {
  Birth& birth = *static_cast<Birth*>(argument);
  const Request& request = birth.request;
  const Plan& plan = request.plan;
  sigset_t none;
  sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  if (plan.root == Root::host) birth.require(SetupStep::process, ::setpgid(0, 0));
  // Closes: taking the host's memory, processes and descriptors.
  for (const Plan::Limit& limit : plan.limits) {
    const rlimit both{limit.most, limit.most};
    birth.require(SetupStep::limits, ::setrlimit(limit.resource, &both));
  }
  if (birth.user != 0) become(birth, birth.user);
  // Closes: every call that the profile does not list.
  if (!plan.filter.empty()) install_filter(birth);

  timespec spent{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &spent);
  birth.setup_ns = spent.tv_sec * 1'000'000'000 + spent.tv_nsec;
  if (plan.root == Root::empty) {
    ::execveat(request.passed(kExecutable), "", request.command.data(), request.environment.data(), AT_EMPTY_PATH);
  } else {
    ::execve(request.command[0], request.command.data(), request.environment.data());
  }
  return static_cast<int>(birth.require(SetupStep::execute, -1));
}

}  // namespace

Started start_program(const Request& request, uid_t user) {
  alignas(16) static std::array<char, 16 * kKiB> stack;
  Birth birth{request, user};
  const pid_t process = request.require(
      SetupStep::process,
      ::clone(run_child, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK | CLONE_FILES | SIGCHLD, &birth));
  if (birth.failure.code != 0) {
    request.send(birth.failure);
    ::_exit(1);
  }
  return {process, Descriptor(birth.traps), birth.setup_ns};
}

}  // namespace liga::sandbox::helper
