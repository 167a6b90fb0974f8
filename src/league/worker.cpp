#include "liga/league/worker.hpp"

#include <fmt/core.h>

#include <mutex>
#include <thread>

#include "coach_desk.hpp"
#include "desk.hpp"
#include "dispatcher.hpp"
#include "liga/core/log.hpp"
#include "liga/core/signals.hpp"
#include "liga/league/queue_status.hpp"
#include "liga/league/round_progress.hpp"
#include "liga/league/schedules.hpp"
#include "liga/store/matches.hpp"
#include "liga/store/room.hpp"
#include "voids.hpp"

namespace liga::league {
namespace {

using std::chrono::milliseconds;
using Steady = std::chrono::steady_clock;

// How often it looks for what others have written.
constexpr milliseconds kLookEvery{40};
// A daemon must not sit in a write for long, or it could not be stopped in time.
constexpr milliseconds kDaemonsPatience{1000};
constexpr milliseconds kRestAfterTrouble{1000};
// A command that waits for longer than this says why.
constexpr milliseconds kSilentWait{500};
constexpr milliseconds kPruneEvery = std::chrono::minutes(10);
constexpr std::int64_t kPrunedAtOnce = 500;

bool is_done(Database& database, const Scope& scope) {
  if (scope.submission) return store::submission(database, *scope.submission).decided();
  if (scope.round) return !store::series(database, *scope.round).open();
  const Backlog left = backlog(database);
  return left.submissions == 0 && (left.fixtures == 0 || is_paused(database));
}

// What keeps the work in scope from going on, or nothing if it goes on.
std::string reason_to_wait(DataDirectory& data, const Scope& scope, bool holds_lock) {
  Database& database = data.database();
  if (scope.round && is_paused(database)) return "play is paused; the round goes on after `liga resume`";
  if (holds_lock) return "";
  const std::string trouble = published_activity(data).trouble;
  if (!trouble.empty()) return "the daemon has paused itself: " + trouble;
  for (const Submission& submission : store::undecided_submissions(database)) {
    if (!submission.explanation.empty() && scope.submission.value_or(submission.id) == submission.id)
      return fmt::format("submission {} waits. {}", number_of(submission.id), text_of(submission.explanation));
  }
  const auto holder = Lock::holder(data, Lock::Of::work);
  if (!holder || Lock::holder(data, Lock::Of::daemon)) return "";
  return fmt::format("waiting for another liga command (process {}) to finish its work", *holder);
}

}  // namespace

class Worker::Parts {
 public:
  Parts(DataDirectory& data, Means means, Scope scope)
      : database_(data.database()),
        programs_(means.programs),
        scope_(scope),
        desk_(database_, means, scope),
        coach_desk_(database_, means),
        dispatcher_(database_, means, scope) {
    if (scope.everything()) database_.set_patience(kDaemonsPatience);
  }

  bool step() {
    bool more = true;
    if (Steady::now() < resting_until_) {
      std::this_thread::sleep_for(kLookEvery);
      return more;
    }
    try {
      more = work();
      note_recovery(more);
    } catch (const HostError& error) {
      note_trouble(error);
    }
    Activity now = dispatcher_.activity();
    now.trouble = trouble_;
    const std::lock_guard lock(mutex_);
    activity_ = std::move(now);
    return more;
  }

  void store_what_has_ended() {
    dispatcher_.collect({});
    dispatcher_.store(Dispatcher::When::now);
  }

  Activity activity() {
    const std::lock_guard lock(mutex_);
    return activity_;
  }

 private:
  bool work() {
    // After trouble, nothing new is started until what is in hand has been stored.
    if (!trouble_.empty()) dispatcher_.store(Dispatcher::When::now);
    if (scope_.everything()) keep_house();
    look_at_database();
    if (desk_.has_retries()) desk_.start_next();
    if (!paused_) dispatcher_.start_more();
    dispatcher_.store(Dispatcher::When::due);
    const bool more = desk_.busy() || desk_.has_retries() || coach_desk_.busy() || dispatcher_.playing() ||
                      (!paused_ && dispatcher_.has_more());

    if (desk_.finish(dispatcher_.playing() ? milliseconds() : kLookEvery) || coach_desk_.finish()) {
      stale_ = true;
      return true;
    }
    if (dispatcher_.playing() || (more && !desk_.busy())) dispatcher_.collect(kLookEvery);
    return more;
  }

  // A little pruning at a time, so that the slots are never left waiting.
  void keep_house() {
    if (next_round_ && time_now() >= *next_round_) stale_ = true;
    if (Steady::now() < next_pruning_) return;
    store::Transaction transaction(database_);
    std::int64_t room = kPrunedAtOnce;
    for (const League& league : all_leagues(database_)) {
      const Time before = time_now() - std::chrono::days(league.settings.number("keep_logs_days"));
      for (const Series::Kind kind : {Series::Kind::ladder, Series::Kind::practice}) {
        for (const Series& series : store::series_of(database_, league.id, kind))
          room -= store::prune_logs(database_, series.id, before, room);
      }
    }
    const std::vector<Digest> erased = store::erase_unwanted_programs(database_);
    transaction.commit();
    for (const Digest& program : erased) programs_.drop(program);
    next_pruning_ = Steady::now() + (room == 0 ? 2 * kLookEvery : kPruneEvery);
  }

  void look_at_database() {
    if (!stale_ && dispatcher_.playing() && Steady::now() - looked_at_ < kLookEvery) return;
    looked_at_ = Steady::now();
    const std::int64_t version = database_.data_version();
    if (!stale_ && version == version_) return;
    paused_ = is_paused(database_);
    if (scope_.everything()) next_round_ = start_due_rounds(database_, time_now());
    advance_rounds(database_);
    dispatcher_.refresh();
    if (!scope_.round || store::series(database_, *scope_.round).open()) desk_.start_next();
    if (scope_.everything()) coach_desk_.start_next();
    version_ = version;
    stale_ = false;
  }

  // Call while `error` is being handled.
  void note_trouble(const HostError& error) {
    if (!scope_.everything() && (is_lasting(error) || ++passing_troubles_ > 2 * kMostVoids)) throw;
    if (std::exchange(trouble_, error.what()) != error.what()) log::warning("paused until this is mended: " + trouble_);
    resting_until_ = Steady::now() + kRestAfterTrouble;
    stored_before_trouble_ = dispatcher_.activity().fixtures;
    stale_ = true;
  }

  // Trouble is over once something has been stored since, or nothing is left that it could hold up.
  void note_recovery(bool more) {
    if (trouble_.empty() || (more && dispatcher_.activity().fixtures == stored_before_trouble_)) return;
    trouble_.clear();
    log::warning("the trouble has passed, and work goes on");
  }

  Database& database_;
  const referee::ProgramCache& programs_;
  Scope scope_;
  Desk desk_;
  CoachDesk coach_desk_;
  Dispatcher dispatcher_;
  bool stale_ = true;
  bool paused_ = false;
  std::int64_t version_ = 0;
  Steady::time_point looked_at_;
  std::optional<Time> next_round_;
  Steady::time_point next_pruning_;

  std::string trouble_;
  Steady::time_point resting_until_;
  std::int64_t stored_before_trouble_ = 0;
  int passing_troubles_ = 0;

  std::mutex mutex_;
  Activity activity_;
};

Worker::Worker(DataDirectory& data, Means means, Scope scope) : parts_(std::make_unique<Parts>(data, means, scope)) {}

Worker::~Worker() {
  try {
    parts_->store_what_has_ended();
  } catch (const std::exception& error) {
    log::debug(std::string("fixtures that had just ended will be played again: ") + error.what());
  }
}

bool Worker::step() { return parts_->step(); }

Activity Worker::activity() const { return parts_->activity(); }

void see_through(DataDirectory& data, Means means, Scope scope, const std::function<void()>& tick) {
  std::optional<Lock> lock;
  std::optional<Worker> worker;
  Steady::time_point ticked;
  Steady::time_point next_explanation = Steady::now() + kSilentWait;
  for (std::string explained;;) {
    throw_if_interrupted();
    if (!lock && (lock = Lock::try_to_take(data, Lock::Of::work))) worker.emplace(data, means, scope);
    const bool working = worker && worker->step();
    const bool ticking = Steady::now() - ticked >= kLookEvery;
    if (ticking) {
      ticked = Steady::now();
      tick();
    }
    if (working && (!ticking || scope.everything())) continue;
    if (scope.everything() && worker) return;
    if (is_done(data.database(), scope)) return;
    if (Steady::now() >= next_explanation) {
      next_explanation = Steady::now() + kSilentWait;
      const std::string reason = reason_to_wait(data, scope, lock.has_value());
      if (!reason.empty() && std::exchange(explained, reason) != reason) log::warning(reason);
    }
    if (!working) std::this_thread::sleep_for(kLookEvery / 4);
  }
}

Backlog backlog(Database& database) {
  Backlog left{std::ssize(store::undecided_submissions(database))};
  for (const Series& open : store::open_series(database)) left.fixtures += open.planned - open.played - open.set_aside;
  return left;
}

}  // namespace liga::league
