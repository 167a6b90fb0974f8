#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace liga {

// Another machine that plays fixtures, as the daemon last heard of it.
struct WorkerReport {
  std::string name;
  std::int64_t slots = 0;
  std::int64_t playing = 0;
  std::int64_t fixtures = 0;
  double fixtures_a_minute = 0;  // lately
  double speed = 1;              // of one core, against the daemon's own
  std::string set_aside{};       // why it is given no work, if it is not

  // By enough to decide whether a bot that uses most of its clock runs out.
  [[nodiscard]] bool speed_differs() const { return speed < 0.75 || speed > 1 / 0.75; }
};

// The other machines that play for a daemon.
struct WorkerPool {
  std::vector<WorkerReport> workers{};
  std::string trouble{};  // what keeps work from them
};

}  // namespace liga
