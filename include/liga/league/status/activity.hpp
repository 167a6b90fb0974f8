#pragma once

#include <map>
#include <string>
#include <vector>

#include "liga/league/storage/data_directory.hpp"
#include "liga/model/fault.hpp"
#include "liga/model/worker_report.hpp"

namespace liga::league {

// A snapshot of what the work loop is doing, for the queue's page and the metrics. It reveals no key and no card.
struct Activity {
  struct Running {
    SeriesId series{};
    std::int64_t number = 0;
    std::vector<std::string> bots;
  };

  struct Checking {
    std::int64_t at_once = 1;
    double usual_seconds = 0;                               // the recent length of a check, or 0 if it is not yet known
    std::map<SubmissionId, std::int64_t> seconds_so_far{};  // for each check that is under way
  };

  std::vector<Running> running;
  std::string trouble;           // why the work loop has paused itself
  double fixtures_a_second = 0;  // the recent pace with all slots busy, or 0 if it is not yet known
  std::int64_t fixtures = 0;     // these three count from the work loop's start
  std::int64_t voids = 0;
  std::map<FaultKind, std::int64_t> faults;
  WorkerPool worker_pool{};
  Checking checking{};
};

// Writes the daemon's activity to a file for other processes. A failure is ignored, as the file is only for display.
void publish(const DataDirectory& data, const Activity& activity);

// Reads that file. The activity is empty unless a daemon is running.
Activity published_activity(const DataDirectory& data);

}  // namespace liga::league
