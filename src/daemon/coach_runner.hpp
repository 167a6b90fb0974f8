#pragma once

#include <future>

#include "liga/league/leagues/database.hpp"
#include "liga/referee/play_resources.hpp"
#include "liga/store/insights.hpp"

namespace liga::daemon {

// Runs the coach on one submission at a time, on another thread, and records each report. The work loop owns the
// runner, and its thread calls it.
class CoachRunner {
 public:
  CoachRunner(league::Database& database, referee::PlayResources resources)
      : database_(database), resources_(resources) {}

  [[nodiscard]] bool busy() const { return current_.has_value(); }
  // Starts on the oldest waiting request, unless the coach is busy.
  void start_next();
  // Records the report if it is ready, and returns whether it did. It may be called again if it throws.
  bool finish();

 private:
  league::Database& database_;
  referee::PlayResources resources_;
  std::optional<store::CoachRequest> current_;
  std::future<std::string> report_;
};

}  // namespace liga::daemon
