#pragma once

#include <future>
#include <map>
#include <optional>
#include <variant>

#include "liga/daemon/work_scope.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/submissions/submissions.hpp"
#include "liga/model/judge_failure.hpp"
#include "liga/referee/play_resources.hpp"
#include "liga/store/blobs.hpp"

namespace liga::daemon {

// Checks one submission at a time on another thread, and records each verdict. Entrants take turns, so that one who
// sends many holds nobody up. The work loop owns the runner, and its thread calls it.
//
// A check that fails through no fault of the program is tried again after a delay, while other submissions go on. After
// three failures the submission is set aside. A failure that lasts until the host is repaired is not counted. If
// the game's judge fails, the submission is set aside at once.
class AdmissionRunner {
 public:
  AdmissionRunner(league::Database& database, referee::PlayResources resources, WorkScope scope)
      : database_(database), resources_(resources), scope_(scope) {}

  [[nodiscard]] bool busy() const { return current_.has_value(); }
  // Returns whether a submission is waiting for its next try.
  [[nodiscard]] bool has_retries() const { return !retries_.empty(); }
  // Starts checking the next submission that is due, unless a check is under way.
  void start_next();
  // Waits up to `patience` for the verdict, records it, and returns whether it did. It may be called again if it
  // throws.
  bool finish(std::chrono::milliseconds patience);

 private:
  struct Decision {
    admission::Admission admission;
    std::optional<store::Blob> program;
  };

  struct Failure {
    std::string reason;
    bool lasting = false;
  };
  struct Retry {
    int failures = 0;
    std::chrono::steady_clock::time_point not_before;
  };

  std::optional<Submission> next_due();
  void record(SubmissionId id, const Failure& failure);
  void record(SubmissionId id, const JudgeFailure& failure);
  void record(SubmissionId id, const Decision& decision);

  league::Database& database_;
  referee::PlayResources resources_;
  WorkScope scope_;
  std::optional<SubmissionId> current_;
  GameId game_;  // the game under which the current submission is being checked
  std::future<Decision> future_;
  std::optional<std::variant<Decision, Failure, JudgeFailure>> outcome_;  // until it has been recorded
  std::map<EntrantId, std::int64_t> last_served_;
  std::int64_t served_ = 0;
  std::map<SubmissionId, Retry> retries_;
};

}  // namespace liga::daemon
