#include "liga/daemon/work_loop.hpp"

#include <fmt/core.h>

#include <mutex>
#include <thread>

#include "admission_runner.hpp"
#include "coach_runner.hpp"
#include "dispatcher.hpp"
#include "liga/core/log.hpp"
#include "liga/core/signals.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/rounds/round_lifecycle.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "liga/store/disk_use.hpp"
#include "liga/store/matches.hpp"
#include "liga/store/submissions.hpp"

namespace liga::daemon {
namespace {

using std::chrono::milliseconds;
using Steady = std::chrono::steady_clock;

// How often it looks for what others have written.
constexpr milliseconds kLookEvery{40};
// A daemon must not sit in a write for long, or it could not be stopped in time.
constexpr milliseconds kDaemonsPatience{1000};
constexpr milliseconds kRestAfterTrouble{1000};
constexpr milliseconds kPruneEvery = std::chrono::minutes(10);
constexpr std::int64_t kPrunedAtOnce = 500;

}  // namespace

class WorkLoop::Parts {
 public:
  Parts(DataDirectory& data, FixturePlayer& player, PlayResources resources, WorkScope scope)
      : database_(data.database()),
        programs_(resources.programs),
        scope_(scope),
        admission_(database_, resources, scope),
        coach_(database_, resources),
        dispatcher_(database_, player, resources, scope) {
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
    if (admission_.has_retries()) admission_.start_next();
    if (!paused_) dispatcher_.start_more();
    dispatcher_.store(Dispatcher::When::due);
    const bool more = admission_.busy() || admission_.has_retries() || coach_.busy() || dispatcher_.playing() ||
                      (!paused_ && dispatcher_.has_more());

    if (admission_.finish(dispatcher_.playing() ? milliseconds() : kLookEvery) || coach_.finish()) {
      stale_ = true;
      return true;
    }
    if (dispatcher_.playing() || (more && !admission_.busy())) dispatcher_.collect(kLookEvery);
    return more;
  }

  // A little pruning at a time, so that the slots are never left waiting.
  void keep_house() {
    if (next_round_ && time_now() >= *next_round_) stale_ = true;
    if (Steady::now() < next_pruning_) return;
    store::Transaction transaction(database_);
    std::int64_t room = kPrunedAtOnce;
    for (const League& league : league::all_leagues(database_)) {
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
    paused_ = league::is_paused(database_);
    if (scope_.everything()) next_round_ = league::start_due_rounds(database_, time_now());
    league::advance_rounds(database_);
    dispatcher_.refresh();
    if (!scope_.round || store::series(database_, *scope_.round).open()) admission_.start_next();
    if (scope_.everything()) coach_.start_next();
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
  WorkScope scope_;
  AdmissionRunner admission_;
  CoachRunner coach_;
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

WorkLoop::WorkLoop(DataDirectory& data, FixturePlayer& player, PlayResources resources, WorkScope scope)
    : parts_(std::make_unique<Parts>(data, player, resources, scope)) {}

WorkLoop::~WorkLoop() {
  try {
    parts_->store_what_has_ended();
  } catch (const std::exception& error) {
    log::debug(std::string("fixtures that had just ended will be played again: ") + error.what());
  }
}

bool WorkLoop::step() { return parts_->step(); }

Activity WorkLoop::activity() const { return parts_->activity(); }

}  // namespace liga::daemon
