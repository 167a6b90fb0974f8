#include "liga/daemon/running.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "liga/core/log.hpp"
#include "liga/core/signals.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/leagues.hpp"
#include "liga/store/submissions.hpp"

namespace liga::daemon {
namespace {

using std::chrono::milliseconds;
using Steady = std::chrono::steady_clock;

constexpr milliseconds kIdleRest{40};
constexpr milliseconds kPublishEvery{500};
// A command that waits for longer than this says why.
constexpr milliseconds kSilentWait{500};

bool is_done(league::Database& database, const WorkScope& scope) {
  if (!scope.submissions.empty())
    return std::ranges::all_of(scope.submissions,
                               [&](SubmissionId id) { return store::submission(database, id).decided(); });
  if (scope.round) return !store::series(database, *scope.round).open();
  return league::backlog(database).submissions == 0 && !league::has_play_due(database);
}

// Returns what is holding up the work in scope, or empty text if nothing is.
std::string reason_to_wait(league::DataDirectory& data, const WorkScope& scope, bool holds_lock) {
  league::Database& database = data.database();
  if (scope.round && league::is_paused(database)) return "play is paused; the round goes on after `liga resume`";
  if (scope.round && store::league(database, store::series(database, *scope.round).league).paused)
    return "the league is paused; the round goes on after `liga resume --league NAME`";
  if (holds_lock) return "";
  const std::string trouble = league::published_activity(data).trouble;
  if (!trouble.empty()) return "the daemon has paused itself: " + trouble;
  for (const Submission& submission : store::undecided_submissions(database)) {
    if (!submission.explanation.empty() && scope.covers(submission.id))
      return fmt::format("submission {} waits. {}", number_of(submission.id), text_of(submission.explanation));
  }
  const auto holder = league::DirectoryLock::holder(data, league::DirectoryLock::Of::work);
  if (!holder || league::DirectoryLock::holder(data, league::DirectoryLock::Of::daemon)) return "";
  return fmt::format("waiting for another liga command (process {}) to finish its work", *holder);
}

}  // namespace

void run_until_done(league::DataDirectory& data, FixturePlayer& player, referee::PlayResources resources,
                    const WorkScope& scope, const std::function<void()>& tick) {
  std::optional<league::DirectoryLock> lock;
  std::optional<WorkLoop> loop;
  Steady::time_point ticked;
  Steady::time_point next_explanation = Steady::now() + kSilentWait;
  for (std::string explained;;) {
    throw_if_interrupted();
    if (!lock && (lock = league::DirectoryLock::try_to_take(data, league::DirectoryLock::Of::work)))
      loop.emplace(data, player, resources, scope);
    const bool working = loop && loop->step();
    const bool ticking = Steady::now() - ticked >= kIdleRest;
    if (ticking) {
      ticked = Steady::now();
      tick();
    }
    if (working && (!ticking || scope.is_all_work())) continue;
    if (scope.is_all_work() && loop) return;
    if (is_done(data.database(), scope)) return;
    if (Steady::now() >= next_explanation) {
      next_explanation = Steady::now() + kSilentWait;
      const std::string reason = reason_to_wait(data, scope, lock.has_value());
      if (!reason.empty() && std::exchange(explained, reason) != reason) log::warning(reason);
    }
    if (!working) std::this_thread::sleep_for(kIdleRest / 4);
  }
}

void run_until_stopped(league::DataDirectory& data, const PlayerMaker& make_player, referee::PlayResources resources,
                       const std::function<void(const league::Activity&)>& show) {
  std::optional<league::DirectoryLock> lock;
  for (bool said = false;
       interruption() == 0 && !(lock = league::DirectoryLock::try_to_take(data, league::DirectoryLock::Of::work));
       std::this_thread::sleep_for(kIdleRest)) {
    if (!std::exchange(said, true)) log::info("waiting for another command to finish its work");
  }
  Steady::time_point published;
  const auto report = [&](const league::Activity& activity) {
    show(activity);
    if (Steady::now() - published < kPublishEvery) return;
    published = Steady::now();
    league::publish(data, activity);
  };
  while (interruption() == 0) {
    try {
      const std::unique_ptr<FixturePlayer> player = make_player();
      WorkLoop loop(data, *player, resources, {});
      while (interruption() == 0) {
        if (!loop.step()) std::this_thread::sleep_for(kIdleRest);
        report(loop.activity());
      }
    } catch (const Interrupted&) {
      return;
    } catch (const std::exception& error) {
      log::warning(std::string("restarting the work after: ") + error.what());
      report({.trouble = error.what()});
      std::this_thread::sleep_for(std::chrono::seconds(2));
    }
  }
}

}  // namespace liga::daemon
