#pragma once

#include <future>

#include "liga/league/insights.hpp"
#include "liga/league/worker.hpp"

namespace liga::league {

// Has the coach look at one submission at a time, on another thread, and records each report.
class CoachDesk {
 public:
  CoachDesk(Database& database, Means means) : database_(database), means_(means) {}

  [[nodiscard]] bool busy() const { return current_.has_value(); }
  // Starts on the oldest that waits, unless it is busy.
  void start_next();
  // Records the report if it is ready, and says whether it did. After an exception it can be called again.
  bool finish();

 private:
  Database& database_;
  Means means_;
  std::optional<store::Coaching> current_;
  std::future<std::string> report_;
};

}  // namespace liga::league
