#pragma once

#include <cstdint>
#include <string>
#include <vector>

// Snapshots of the daemon's workers. They are plain values that any thread may use.
namespace liga {

// Another machine that plays fixtures, as the daemon last heard of it.
struct WorkerReport {
  std::string name;
  std::int64_t slots = 0;
  std::int64_t playing = 0;
  std::int64_t fixtures = 0;
  double fixtures_a_minute = 0;  // the recent rate
  double speed = 1;              // the speed of one core, where the daemon's own is 1
  std::string set_aside{};       // why the worker is given no work, or empty

  // Says whether the speed differs by enough to decide whether a bot that uses most of its clock runs out of time.
  [[nodiscard]] bool speed_differs() const { return speed < 0.75 || speed > 1 / 0.75; }
};

// The other machines that play for a daemon.
struct WorkerPool {
  std::vector<WorkerReport> workers{};
  std::string trouble{};  // what keeps work from reaching the workers, or empty
};

}  // namespace liga
