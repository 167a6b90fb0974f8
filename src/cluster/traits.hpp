#pragma once

#include <chrono>
#include <map>
#include <string>

#include "liga/cluster/nats_server.hpp"
#include "liga/model/program.hpp"
#include "liga/sandbox/job.hpp"

namespace liga::cluster {

// What runs programs besides the kernel, such as "java" and "libc", each with its version.
using Runtimes = std::map<std::string, std::string>;

// What decides whether a machine plays a fixture as the daemon's own would.
struct Traits {
  std::int64_t protocol = kProtocol;
  std::string architecture{};
  bool is_sandboxed = true;
  Runtimes runtimes{};
  std::chrono::microseconds speed_test{};  // the processor time of a fixed task

  // Takes about a tenth of a second.
  static Traits of_this_machine(sandbox::Protection protection);

  // Why a daemon like this gives no work to such a worker, or nothing.
  [[nodiscard]] std::string objection_to(const Traits& worker) const;
  [[nodiscard]] bool has(const Runtimes& needs) const;
  // Those of its runtimes that the program uses. It was admitted with these versions, and might fault under others.
  [[nodiscard]] Runtimes needed_by(const Program& program) const;
};

// Fixtures that need the same runtimes share a queue: "native", or such as "java-libc".
std::string queue_for(const Runtimes& needs);

}  // namespace liga::cluster
