#pragma once

#include <future>

#include "liga/daemon/work_loop.hpp"
#include "liga/league/insights/insights.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/insights.hpp"

namespace liga::daemon {

// Has the coach look at one submission at a time, on another thread, and records each report.
class CoachRunner {
 public:
  CoachRunner(Database& database, PlayResources resources) : database_(database), resources_(resources) {}

  [[nodiscard]] bool busy() const { return current_.has_value(); }
  // Starts on the oldest that waits, unless it is busy.
  void start_next();
  // Records the report if it is ready, and says whether it did. After an exception it can be called again.
  bool finish();

 private:
  Database& database_;
  PlayResources resources_;
  std::optional<store::Coaching> current_;
  std::future<std::string> report_;
};

}  // namespace liga::daemon
