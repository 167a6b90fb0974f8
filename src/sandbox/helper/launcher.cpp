#include "helper/launcher.hpp"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sched.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include <csignal>
#include <ctime>

namespace liga::sandbox::helper {
namespace {

constexpr std::size_t kLauncherStack = 256 * kKiB;

// With this request, which Linux 6.6 brought, init and a caller wake each other on the same core.
constexpr unsigned long kSetListenerFlags = SECCOMP_IOW(4, __u64);
constexpr unsigned long kWakeOnSameCore = 1;

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

void await_event(const Descriptor& event) {
  eventfd_t count = 0;
  TEMP_FAILURE_RETRY(::eventfd_read(event.get(), &count));
}

}  // namespace

Launcher::Launcher(Request& request, Confiner& confiner)
    : request_(request),
      confiner_(confiner),
      command_(pointers_to(request.plan.command)),
      environment_(pointers_to(request.plan.environment)),
      wanted_(request.require(SetupStep::process, ::eventfd(0, EFD_CLOEXEC))),
      done_(request.require(SetupStep::process, ::eventfd(0, EFD_CLOEXEC))) {
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, kLauncherStack);
  pthread_t thread{};
  errno = ::pthread_create(
      &thread, &attributes, [](void* self) -> void* { static_cast<Launcher*>(self)->serve(); }, this);
  request.require(SetupStep::process, -errno);
  await_event(done_);
  if (request.plan.confinement == Confinement::landlock) ::ioctl(listener_.get(), kSetListenerFlags, kWakeOnSameCore);
}

void Launcher::begin(AncillaryData descriptors) {
  descriptors_ = std::move(descriptors);
  stage_ = Stage::preparing;
  ::eventfd_write(wanted_.get(), 1);
}

InitReport Launcher::finish() {
  await_event(done_);
  stage_ = Stage::running;
  descriptors_ = {};
  return outcome_;
}

// No code of the program's runs until it has been executed. Under Landlock every exec is handed over, so the first is
// the launcher's. With namespaces the launcher's may pass unseen, and so no exec is taken for it.
bool Launcher::take_own_call(const Call& call) {
  if (call.thread == thread_ || stage_ == Stage::preparing) return true;
  if (request_.plan.confinement != Confinement::landlock || stage_.exchange(Stage::running) != Stage::executing)
    return false;
  // Init gathers the tree while the new process waits here, since each call of the process's own would be handed over.
  if (confiner_.gather_tree(program_) != 0) {
    outcome_ = {InitReport::Kind::failed, SetupStep::process, errno};
    ::kill(program_, SIGKILL);
  }
  return true;
}

void Launcher::serve() {
  thread_ = ::gettid();
  confiner_.confine_launcher();
  if (!request_.plan.filter.empty()) install_filter();
  alignas(16) static std::array<char, 16 * kKiB> stack;
  const auto run_child = [](void* self) -> int { static_cast<Launcher*>(self)->become_program(); };
  for (;;) {
    ::eventfd_write(done_.get(), 1);
    await_event(wanted_);
    // This returns when the new process has executed the program, or has exited.
    if (TEMP_FAILURE_RETRY(::clone(run_child, stack.data() + stack.size(),
                                   CLONE_VM | CLONE_VFORK | CLONE_PARENT_SETTID | SIGCHLD, this, &program_)) < 0)
      outcome_ = {InitReport::Kind::failed, SetupStep::process, errno};
  }
}

void Launcher::install_filter() {
  const std::string& code = request_.plan.filter;
  const sock_fprog filter{static_cast<unsigned short>(code.size() / sizeof(sock_filter)),
                          reinterpret_cast<sock_filter*>(const_cast<char*>(code.data()))};
  unsigned long flags = SECCOMP_FILTER_FLAG_NEW_LISTENER;
  // A signal must not make the caller repeat a call that init has already made for it.
  if (request_.plan.confinement == Confinement::landlock) flags |= SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
  request_.require(SetupStep::filter, ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
  listener_ = Descriptor(static_cast<int>(
      request_.require(SetupStep::filter, ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter))));
}

void Launcher::require_in_child(SetupStep step, long result) {
  if (result >= 0) return;
  outcome_ = {InitReport::Kind::failed, step, errno};
  ::_exit(1);
}

// Each call that is made here under a filter must be in kLauncherCalls, or among those that SyscallFilter always
// allows.
void Launcher::become_program() {
  const Plan& plan = request_.plan;
  const auto passed = [&](StartDescriptor which) { return descriptors_.descriptors[which].get(); };
  // If init dies, a call that waits for its answer fails only once nobody holds the listener.
  ::close(listener_.get());
  sigset_t none;
  sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  if (plan.confinement != Confinement::landlock) require_in_child(SetupStep::process, confiner_.gather_tree(program_));
  // The program keeps only its three standard streams, as all other descriptors are close-on-exec.
  for (const StartDescriptor stream : {kInput, kOutput, kErrors})
    require_in_child(SetupStep::process, ::dup3(passed(stream), static_cast<int>(stream), 0));
  // The limits keep the program from using up the host's memory, processes and descriptors.
  for (const Plan::Limit& limit : plan.limits) {
    const rlimit both{limit.most, limit.most};
    require_in_child(SetupStep::limits, ::prlimit(0, static_cast<__rlimit_resource>(limit.resource), &both, nullptr));
  }

  timespec spent{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &spent);
  outcome_ = {
      .kind = InitReport::Kind::started, .code = program_, .amount = spent.tv_sec * 1'000'000'000 + spent.tv_nsec};
  stage_ = Stage::executing;
  if (plan.root == Root::empty) {
    ::execveat(passed(kExecutable), "", command_.data(), environment_.data(), AT_EMPTY_PATH);
  } else {
    ::execve(plan.program.c_str(), command_.data(), environment_.data());
  }
  require_in_child(SetupStep::execute, -1);
  ::_exit(1);
}

}  // namespace liga::sandbox::helper
