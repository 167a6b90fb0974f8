#pragma once

#include <future>
#include <map>
#include <optional>

#include "liga/league/submissions.hpp"
#include "liga/league/worker.hpp"

namespace liga::league {

// Admission's own slot: it checks one submission at a time on another thread, and records each verdict.
// Entrants take turns, so that one who sends many holds nobody up.
class Desk {
 public:
  Desk(Database& database, Means means, Scope scope) : database_(database), means_(means), scope_(scope) {}

  [[nodiscard]] bool busy() const { return current_.has_value(); }
  // Starts on the next submission that is due, unless it is busy.
  void start_next();
  // Waits up to `patience` for the verdict and records it. Says whether it did. After an exception it can be called
  // again.
  bool finish(std::chrono::milliseconds patience);

 private:
  struct Decision {
    admission::Admission admission;
    std::optional<store::Blob> program;
  };

  void give_up_or_retry(const HostError& error);
  void record(SubmissionId id, const Decision& decision);

  Database& database_;
  Means means_;
  Scope scope_;
  std::optional<SubmissionId> current_;
  std::future<Decision> future_;
  std::optional<Decision> decision_;
  std::map<EntrantId, std::int64_t> last_served_;
  std::int64_t served_ = 0;
  std::map<SubmissionId, int> failures_;
};

}  // namespace liga::league
