// The sandbox's helper is a small, single-threaded fork server. It is executed afresh, so it holds none of Liga's
// secrets and none of its locks.

#include <fcntl.h>
#include <linux/sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <csignal>

#include "helper/init.hpp"

namespace liga::sandbox::helper {
namespace {

// Sets the properties of this process that every tree inherits.
void prepare_self() {
  ::prctl(PR_SET_NAME, "liga-helper");
  ::close(kImage);
  ::fcntl(kRequests, F_SETFD, FD_CLOEXEC);
  ::umask(022);
  // Shuts off the organiser's terminal. A new session would too, but the kernel then gives each tree a scheduling group
  // of its own, which makes every deal a quarter slower.
  if (const Descriptor terminal(::open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC)); terminal) {
    ::ioctl(terminal.get(), TIOCNOTTY);
  }
  // A host that runs out of memory should lose a bot before anything else.
  if (const Descriptor score(::open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC)); score) {
    [[maybe_unused]] const ssize_t written = ::write(score.get(), "1000", 4);
  }
  // Each init reports on its own socket, so the kernel may reap it.
  (void)std::signal(SIGCHLD, SIG_IGN);
}

int watch_children() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  ::sigprocmask(SIG_SETMASK, &signals, nullptr);
  return ::signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

// The namespaces hide the host's processes, files, network, shared memory and names, and let nothing outlive init.
std::uint64_t namespaces_for(const Plan& plan) {
  if (plan.confinement != Confinement::namespaces) return 0;
  return CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP |
         (plan.users == 0 ? CLONE_NEWUSER : 0);
}

long fork_init(const Request& request, const Descriptor& cgroup) {
  const std::uint64_t flags = namespaces_for(request.plan);
  if (cgroup) {
    // Starting a process in a cgroup is much quicker than moving it there, but many hosts' own filters refuse clone3.
    clone_args arguments{
        .flags = flags | CLONE_INTO_CGROUP, .exit_signal = SIGCHLD, .cgroup = static_cast<std::uint64_t>(cgroup.get())};
    const long init = ::syscall(SYS_clone3, &arguments, sizeof arguments);
    if (init >= 0 || errno != ENOSYS) return init;
  }
  const Descriptor members(cgroup ? ::openat(cgroup.get(), "cgroup.procs", O_WRONLY | O_CLOEXEC) : -1);
  const long init = ::syscall(SYS_clone, flags | SIGCHLD, nullptr, nullptr, nullptr, nullptr);
  if (init == 0 && cgroup) request.require(SetupStep::limits, ::write(members.get(), "0", 1));
  return init;
}

void serve() {
  Request request{.outer_user = ::geteuid(), .outer_group = ::getegid(), .child_signals = watch_children()};
  static std::array<char, kLargestPlan> bytes;
  for (;;) {
    AncillaryData message = receive_message(kRequests, std::as_writable_bytes(std::span(bytes)));
    if (message.size <= 0) return;
    request.control = std::move(message.descriptors[kControl]);
    if (message.truncated) {
      request.send({InitReport::Kind::failed, SetupStep::process, EMFILE});
    } else {
      decode({bytes.data(), static_cast<std::size_t>(message.size)}, request.plan);
      const long init = fork_init(request, message.descriptors[kCgroup]);
      if (init == 0) run_init(request);
      const bool has_namespaces = request.plan.confinement == Confinement::namespaces;
      if (init < 0)
        request.send({InitReport::Kind::failed, has_namespaces ? SetupStep::namespaces : SetupStep::process, errno});
    }
    request.control.close();
  }
}

}  // namespace
}  // namespace liga::sandbox::helper

int main() {
  liga::sandbox::helper::prepare_self();
  try {
    liga::sandbox::helper::serve();
  } catch (const std::exception&) {
    return 1;
  }
  // With SIGCHLD ignored, this returns when the last init has gone.
  ::wait(nullptr);
  return 0;
}
