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

#include "helper/helper.hpp"

namespace liga::sandbox::helper {
namespace {

// Sets the properties of this process that every tree inherits.
void prepare_self() {
  ::prctl(PR_SET_NAME, "liga-helper");
  ::close(kImage);
  for (const int own : {kRequests, kEmptyFolder}) ::fcntl(own, F_SETFD, FD_CLOEXEC);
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

void point_at(std::vector<std::string>& texts, std::vector<char*>& pointers) {
  pointers.clear();
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
}

std::uint64_t namespaces_for(const Request& request) {
  // A pid namespace hides other processes, and lets nothing outlive the match.
  std::uint64_t flags = request.plan.root == Root::host ? 0 : CLONE_NEWPID;
  if (request.needs_user_namespace()) flags |= CLONE_NEWUSER;
  // These namespaces hide the host's files, network, shared memory and names. With an empty root the filter allows no
  // call that could reach those, and the namespaces would triple the cost of a start.
  if (request.plan.root == Root::own)
    flags |= CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;
  return flags;
}

long fork_init(const Request& request) {
  const std::uint64_t flags = namespaces_for(request);
  if (request.ancillary.count <= kCgroup)
    return ::syscall(SYS_clone, flags | SIGCHLD, nullptr, nullptr, nullptr, nullptr);
  // Starting a process in a cgroup is much quicker than moving it there.
  clone_args arguments{.flags = flags | CLONE_INTO_CGROUP,
                       .exit_signal = SIGCHLD,
                       .cgroup = static_cast<std::uint64_t>(request.passed(kCgroup))};
  return ::syscall(SYS_clone3, &arguments, sizeof arguments);
}

void serve() {
  Request request{.outer_user = ::geteuid(), .outer_group = ::getegid(), .child_signals = watch_children()};
  static std::array<char, kLargestPlan> message;
  for (;;) {
    request.ancillary = receive_message(kRequests, std::as_writable_bytes(std::span(message)));
    if (request.ancillary.size <= 0) return;
    if (request.ancillary.truncated) {
      request.send({HelperReport::Kind::failed, SetupStep::process, EMFILE});
    } else {
      decode({message.data(), static_cast<std::size_t>(request.ancillary.size)}, request.plan);
      point_at(request.plan.command, request.command);
      point_at(request.plan.environment, request.environment);
      const long init = fork_init(request);
      if (init == 0) run_init(request);
      if (init < 0) request.send({HelperReport::Kind::failed, SetupStep::namespaces, errno});
    }
    request.ancillary = {};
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
