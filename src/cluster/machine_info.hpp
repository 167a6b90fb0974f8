#pragma once

#include <chrono>
#include <map>
#include <string>

#include "liga/cluster/nats_server.hpp"
#include "liga/model/program.hpp"
#include "liga/sandbox/job.hpp"

namespace liga::cluster {

// Maps the name of each runtime that programs need, such as "java" or "libc", to its version.
using Runtimes = std::map<std::string, std::string>;

// Holds the facts that decide whether a machine plays a fixture as the daemon's own machine would.
struct MachineInfo {
  std::int64_t protocol = kProtocol;
  std::string architecture{};
  bool is_sandboxed = true;
  Runtimes runtimes{};
  std::chrono::microseconds speed_test{};  // the processor time of a fixed task

  // Takes about a tenth of a second, because it runs the speed test.
  static MachineInfo of_this_machine(sandbox::Protection protection);

  // Returns why a daemon on this machine gives no work to `worker`, or an empty string.
  [[nodiscard]] std::string why_set_aside(const MachineInfo& worker) const;
  [[nodiscard]] bool has(const Runtimes& needs) const;
  // Returns the runtimes that the program uses. It was admitted with these versions, and might fault under others.
  [[nodiscard]] Runtimes needed_by(const Program& program) const;
};

// Returns the queue for fixtures that need these runtimes, such as "java-libc", or "native" if they need none.
std::string queue_for(const Runtimes& needs);

}  // namespace liga::cluster
