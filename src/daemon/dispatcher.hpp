#pragma once

#include <map>
#include <set>

#include "comparison_queue.hpp"
#include "fixture_queue.hpp"
#include "liga/league/status/activity.hpp"
#include "liga/referee/play_resources.hpp"

namespace liga::daemon {

// Takes fixtures from the queues to a player, plays void ones again, and stores the records. The work loop owns it, and
// its thread uses it. Any call may throw without losing work, because a played fixture stays here until it is stored.
class Dispatcher {
 public:
  // The database and the player must outlive the dispatcher.
  Dispatcher(league::Database& database, FixturePlayer& player, referee::PlayResources resources,
             const WorkScope& scope)
      : database_(database), player_(player), resources_(resources), scope_(scope) {}

  // Reads the queues again, after something else has changed the database.
  void refresh();
  // Starts fixtures until the slots are full. The ladder leaves as many slots free as there are cores busy with checks,
  // since people are waiting for those.
  void start_more(std::size_t cores_checking);
  // Waits up to `patience` for fixtures to end. Throws LastingHostError after a void that would only happen again.
  void collect(std::chrono::milliseconds patience);
  // Stores the fixtures that have ended. With `due`, it lets several share a commit while others are in play.
  enum class When { due, now };
  void store(When when);

  [[nodiscard]] bool playing() const { return !playing_.empty(); }
  // Returns whether any fixture is unfinished or could be started.
  [[nodiscard]] bool has_more() const;
  // Returns the activity with an empty `trouble`, which only the work loop knows.
  [[nodiscard]] league::Activity activity() const;

 private:
  using Steady = std::chrono::steady_clock;

  // One fixture, from the time that it leaves its queue until its outcome is stored.
  struct Job : QueuedFixture {
    Steady::time_point started_at{};
    Steady::duration time{};  // how long it took, once it has a record
    int voids = 0;
    std::vector<std::string> bots{};
    std::variant<FixtureRecord, VoidReason> outcome{};
  };

  void start(Job job);
  std::optional<Fixture> fixture_of(const Job& job);
  Bot bot_for(const SeatedEntrant& seat);
  void retry_or_give_up(Job job, const VoidReason& spoiled);
  void finish(Job job, std::variant<FixtureRecord, VoidReason> outcome);
  void store_ended_jobs();
  void export_seasons();
  void release(const Job& job);
  std::optional<QueuedFixture> next_fixture(std::size_t cores_checking);
  [[nodiscard]] std::size_t wanted_in_play() const;
  [[nodiscard]] std::int64_t wanted_on_ladder(std::chrono::duration<double> fixture_time) const;

  league::Database& database_;
  FixturePlayer& player_;
  referee::PlayResources resources_;
  WorkScope scope_;
  FixtureQueue queue_{database_, scope_};
  ComparisonQueue comparisons_{database_};
  std::map<std::int64_t, Job> playing_;             // by ticket
  std::multimap<Steady::time_point, Job> delayed_;  // by the time of the next try
  std::vector<Job> ended_;                          // until they have been stored
  std::set<LeagueId> paused_;
  std::int64_t tickets_ = 0;
  Steady::time_point stored_at_;
  Steady::time_point ended_at_;
  std::set<LeagueId> seasons_to_export_;
  Steady::time_point next_export_;
  std::chrono::duration<double> usual_time_{};  // a moving average of the time that a fixture holds a slot
  std::map<SeriesId, int> judge_failures_;      // how often each series' judge has failed since a fixture was played
  std::map<SubmissionId, Bot> bots_;
  std::map<std::string, Steady::time_point> in_cache_;  // when each program was last seen to be whole
  league::Activity counts_;
};

}  // namespace liga::daemon
