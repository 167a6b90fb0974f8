#pragma once

#include <future>
#include <map>
#include <optional>
#include <semaphore>
#include <variant>

#include "liga/daemon/work_scope.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/status/activity.hpp"
#include "liga/league/submissions/submissions.hpp"
#include "liga/model/judge_failure.hpp"
#include "liga/referee/play_resources.hpp"
#include "liga/referee/slots.hpp"
#include "liga/store/blobs.hpp"

namespace liga::daemon {

// Checks submissions on other threads, one for each core, and records each verdict. The work loop owns the runner, and
// its thread calls it.
//
// Leagues take turns, and so do the entrants of each, with one check at a time for an entrant. A house bot waits for no
// core, since someone's practice waits for it. A check that has run for long gives its core to the next.
//
// A check that fails through no fault of the program is tried again after a delay, while other submissions go on. After
// three failures the submission is set aside. A failure that lasts until the host is repaired is not counted. If the
// game's judge fails, the submission is set aside at once.
class AdmissionRunner {
 public:
  AdmissionRunner(league::Database& database, referee::PlayResources resources, const WorkScope& scope)
      : database_(database), resources_(resources), scope_(scope) {}

  [[nodiscard]] bool busy() const { return !checks_.empty(); }
  // Returns whether a submission is waiting for its next try.
  [[nodiscard]] bool has_retries() const { return !retries_.empty(); }
  // Returns whether start_more() might start a check although the database has not changed.
  [[nodiscard]] bool may_start_more() const { return has_retries() || (is_held_back_ && cores_taken() < cores_); }
  // Returns the number of checks that have not yet run for long.
  [[nodiscard]] std::size_t cores_taken() const;

  // Starts checking the submissions that are due, as far as there is room.
  void start_more();
  // Waits up to `patience` for a verdict, records all that are in, and returns whether there was any. It may be called
  // again if it throws.
  bool finish(std::chrono::milliseconds patience);

  [[nodiscard]] league::Activity::Checking activity() const;

 private:
  using Steady = std::chrono::steady_clock;

  struct Decision {
    admission::Admission admission;
    std::optional<store::Blob> program;
  };
  struct Failure {
    std::string reason;
    bool lasting = false;
  };
  using Outcome = std::variant<Decision, Failure, JudgeFailure>;

  struct Check {
    EntrantId entrant{};
    GameId game;
    Steady::time_point started_at = Steady::now();
    std::future<Outcome> future{};
    std::optional<Outcome> outcome{};  // until it has been recorded
  };
  struct Retry {
    int failures = 0;
    Steady::time_point not_before;
  };
  struct Due {
    Submission submission;
    Entrant entrant;
  };

  std::vector<Due> all_due();
  void start(const Due& due);
  static Outcome decide(referee::PlayResources resources, const League& league, const admission::Upload& upload);
  void record(SubmissionId id, const Check& check, const Failure& failure);
  void record(SubmissionId id, const Check& check, const JudgeFailure& failure);
  void record(SubmissionId id, const Check& check, const Decision& decision);

  league::Database& database_;
  referee::PlayResources resources_;
  WorkScope scope_;
  std::size_t cores_ = referee::usable_cores();
  std::counting_semaphore<> ended_{0};  // It outlives the threads, which the futures in `checks_` wait for.
  std::map<SubmissionId, Check> checks_;
  bool is_held_back_ = false;  // whether a submission waits only for a core
  std::map<LeagueId, std::int64_t> league_served_at_;
  std::map<EntrantId, std::int64_t> entrant_served_at_;
  std::int64_t served_ = 0;
  std::chrono::duration<double> usual_time_{};
  std::map<SubmissionId, Retry> retries_;
};

}  // namespace liga::daemon
