#pragma once

#include <sys/resource.h>

#include <csignal>
#include <vector>

#include "helper/launcher.hpp"

namespace liga::sandbox::helper {

// Watches one tree from its start to its death, on init's first thread. It borrows all that it is given.
class Supervisor {
 public:
  Supervisor(const Request& request, Confiner& confiner, Launcher& launcher)
      : request_(request), confiner_(confiner), launcher_(launcher) {}

  // Starts the program, and watches it until Liga has it killed or dies.
  void run(AncillaryData descriptors);
  // Kills the tree and waits until it is gone. Returns the peak resident KiB of its largest process.
  std::int64_t kill_and_reap();

 private:
  void report_start();
  bool run_command();
  void answer_call();
  void report_unlisted(const Call& call);
  void reap_ended();
  void report_end(const siginfo_t& child, const rusage& usage);

  const Request& request_;
  Confiner& confiner_;
  Launcher& launcher_;
  std::vector<std::pair<int, std::uint32_t>> unlisted_;
  bool has_started_ = false;
  bool has_ended_ = false;
};

}  // namespace liga::sandbox::helper
