#include "liga/core/signals.hpp"

#include <atomic>
#include <csignal>
#include <mutex>

namespace liga {
namespace {

std::atomic<int> stop_signal{0};

void note_interruption(int signal) { stop_signal.store(signal); }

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

int interruption() { return stop_signal.load(std::memory_order_relaxed); }

void throw_if_interrupted() {
  if (interruption() != 0) throw Interrupted();
}

// A handler might run only after a match's thread had read the count. A blocked signal is pending before threads wake.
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
