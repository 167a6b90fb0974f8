#pragma once

#include <map>
#include <string>
#include <vector>

#include "liga/league/storage/data_directory.hpp"
#include "liga/model/fault.hpp"
#include "liga/model/worker_report.hpp"

namespace liga::league {

// What the work loop is doing, for the queue's page and the metrics. It names no key and no card.
struct Activity {
  struct Running {
    SeriesId series{};
    std::int64_t number = 0;
    std::vector<std::string> bots;
  };

  std::vector<Running> running;
  std::string trouble;           // why it has paused itself
  double fixtures_a_second = 0;  // lately, with all slots busy; 0 until it knows
  std::int64_t fixtures = 0;     // these count from its start
  std::int64_t voids = 0;
  std::map<FaultKind, std::int64_t> faults;
  WorkerPool worker_pool{};
};

// How the daemon shows its activity to other processes. Failures are ignored, as it is only for show.
void publish(const DataDirectory& data, const Activity& activity);

// Empty unless a daemon is running.
Activity published_activity(const DataDirectory& data);

}  // namespace liga::league
