#include "liga/core/signals.hpp"

#include <atomic>
#include <csignal>
#include <mutex>

namespace liga {
namespace {

std::atomic<int> asked_by{0};

void note_interruption(int signal) { asked_by.store(signal); }

sigset_t only_continue() {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGCONT);
  return set;
}

}  // namespace

void prepare_signals() {
  (void)std::signal(SIGPIPE, SIG_IGN);
  (void)std::signal(SIGXFSZ, SIG_IGN);
  (void)std::signal(SIGCHLD, SIG_DFL);
  const sigset_t held = only_continue();
  pthread_sigmask(SIG_SETMASK, &held, nullptr);
}

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = note_interruption;
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    sigaction(signal, nullptr, &before);
    const bool under_nohup = signal == SIGHUP && before.sa_handler == SIG_IGN;
    if (!under_nohup) sigaction(signal, &action, nullptr);
  }
}

int interruption() { return asked_by.load(std::memory_order_relaxed); }

void throw_if_interrupted() {
  if (interruption() != 0) throw Interrupted();
}

// A handler could run after a slot had already looked. A blocked signal is pending before any thread wakes.
std::uint64_t times_resumed() {
  static std::mutex mutex;
  static std::uint64_t count = 0;
  const sigset_t wanted = only_continue();
  const timespec at_once{};
  const std::lock_guard lock(mutex);
  if (sigtimedwait(&wanted, nullptr, &at_once) == SIGCONT) ++count;
  return count;
}

}  // namespace liga
