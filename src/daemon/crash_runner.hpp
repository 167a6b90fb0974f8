#pragma once

#include <future>

#include "liga/league/leagues/database.hpp"
#include "liga/referee/play_resources.hpp"
#include "liga/store/crash_reports.hpp"

namespace liga::daemon {

// Runs one crashed bot at a time again, in the sandbox and on another thread, and records the line of its crash. The
// work loop owns the runner, and its thread calls it.
class CrashRunner {
 public:
  CrashRunner(league::Database& database, referee::PlayResources resources)
      : database_(database), resources_(resources) {}

  [[nodiscard]] bool busy() const { return current_.has_value(); }
  // Starts on the oldest waiting request, unless the runner is busy.
  void start_next();
  // Records the explanation if it is ready, and returns whether it did. It may be called again if it throws.
  bool finish();

 private:
  league::Database& database_;
  referee::PlayResources resources_;
  std::optional<store::CrashReport> current_;
  std::future<std::vector<Message>> explanation_;
};

}  // namespace liga::daemon
