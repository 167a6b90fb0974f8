#include "liga/daemon/work_loop.hpp"

#include <thread>

#include "admission_runner.hpp"
#include "coach_runner.hpp"
#include "crash_runner.hpp"
#include "dispatcher.hpp"
#include "liga/core/log.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/rounds/round_lifecycle.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "liga/store/matches.hpp"
#include "liga/store/submissions.hpp"

namespace liga::daemon {
namespace {

using std::chrono::milliseconds;
using Steady = std::chrono::steady_clock;

// This is how often the loop looks for what other connections have written.
constexpr milliseconds kPollEvery{40};
// A daemon must not wait long for a write lock, or it could not be stopped in time.
constexpr milliseconds kDaemonBusyTimeout{1000};
constexpr milliseconds kRestAfterTrouble{1000};
constexpr milliseconds kPruneEvery = std::chrono::minutes(10);
constexpr std::int64_t kPrunedAtOnce = 500;

}  // namespace

class WorkLoop::Impl {
 public:
  Impl(league::DataDirectory& data, FixturePlayer& player, referee::PlayResources resources, const WorkScope& scope)
      : database_(data.database()),
        programs_(resources.programs),
        scope_(scope),
        admission_(database_, resources, scope),
        coach_(database_, resources),
        crashes_(database_, resources),
        dispatcher_(database_, player, resources, scope) {
    if (scope.is_all_work()) database_.set_busy_timeout(kDaemonBusyTimeout);
  }

  bool step() {
    if (Steady::now() < resting_until_) {
      std::this_thread::sleep_for(kPollEvery);
      return true;
    }
    try {
      const bool more = work();
      note_recovery(more);
      return more;
    } catch (const HostError& error) {
      note_trouble(error);
      return true;
    }
  }

  void store_what_has_ended() {
    dispatcher_.collect({});
    dispatcher_.store(Dispatcher::When::now);
  }

  [[nodiscard]] league::Activity activity() const {
    league::Activity activity = dispatcher_.activity();
    activity.trouble = trouble_;
    activity.checking = admission_.activity();
    return activity;
  }

 private:
  bool work() {
    // After trouble, nothing new is started until the fixtures that have ended are stored.
    if (!trouble_.empty()) dispatcher_.store(Dispatcher::When::now);
    if (scope_.is_all_work()) prune_if_due();
    poll_database();
    if (admission_.may_start_more()) admission_.start_more();
    if (!paused_) dispatcher_.start_more(admission_.cores_taken());
    dispatcher_.store(Dispatcher::When::due);
    const bool more = admission_.busy() || admission_.has_retries() || coach_.busy() || crashes_.busy() ||
                      dispatcher_.playing() || (!paused_ && dispatcher_.has_more());

    if (admission_.finish(dispatcher_.playing() ? milliseconds() : kPollEvery) || coach_.finish() ||
        crashes_.finish()) {
      stale_ = true;
      return true;
    }
    if (dispatcher_.playing() || (more && !admission_.busy())) dispatcher_.collect(kPollEvery);
    return more;
  }

  // Deletes old logs and unused programs. It does a little at a time, so that the slots are never left waiting.
  void prune_if_due() {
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
    next_pruning_ = Steady::now() + (room == 0 ? 2 * kPollEvery : kPruneEvery);
  }

  void poll_database() {
    if (next_round_ && time_now() >= *next_round_) stale_ = true;
    if (!stale_ && dispatcher_.playing() && Steady::now() - polled_at_ < kPollEvery) return;
    polled_at_ = Steady::now();
    const std::int64_t version = database_.data_version();
    if (!stale_ && version == version_) return;
    paused_ = league::is_paused(database_);
    if (scope_.is_all_work()) next_round_ = league::start_due_rounds(database_, time_now());
    league::advance_rounds(database_);
    dispatcher_.refresh();
    if (!scope_.round || store::series(database_, *scope_.round).open()) admission_.start_more();
    if (scope_.is_all_work()) coach_.start_next();
    if (scope_.is_all_work()) crashes_.start_next();
    version_ = version;
    stale_ = false;
  }

  // Pauses the loop, or rethrows `error`. It must be called from the handler that caught `error`.
  void note_trouble(const HostError& error) {
    if (!scope_.is_all_work() && (is_lasting(error) || ++transient_failures_ > 2 * kMostVoids)) throw;
    if (std::exchange(trouble_, error.what()) != error.what())
      log::warning("paused until this is repaired: " + trouble_);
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

  league::Database& database_;
  const referee::ProgramCache& programs_;
  WorkScope scope_;
  AdmissionRunner admission_;
  CoachRunner coach_;
  CrashRunner crashes_;
  Dispatcher dispatcher_;
  bool stale_ = true;
  bool paused_ = false;
  std::int64_t version_ = 0;
  Steady::time_point polled_at_;
  std::optional<Time> next_round_;
  Steady::time_point next_pruning_;

  std::string trouble_;
  Steady::time_point resting_until_;
  std::int64_t stored_before_trouble_ = 0;
  int transient_failures_ = 0;
};

WorkLoop::WorkLoop(league::DataDirectory& data, FixturePlayer& player, referee::PlayResources resources,
                   const WorkScope& scope)
    : impl_(std::make_unique<Impl>(data, player, resources, scope)) {}

WorkLoop::~WorkLoop() {
  try {
    impl_->store_what_has_ended();
  } catch (const std::exception& error) {
    log::debug(std::string("fixtures that had just ended will be played again: ") + error.what());
  }
}

bool WorkLoop::step() { return impl_->step(); }

league::Activity WorkLoop::activity() const { return impl_->activity(); }

}  // namespace liga::daemon
