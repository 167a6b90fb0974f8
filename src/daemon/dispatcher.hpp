#pragma once

#include <map>
#include <set>

#include "comparison_queue.hpp"
#include "fixture_queue.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/fixtures.hpp"

namespace liga::daemon {

// Takes fixtures from the queue to a player, and their records to the database. Any call may throw, and loses nothing
// by it: what has been played stays here until it has been stored.
class Dispatcher {
 public:
  Dispatcher(Database& database, FixturePlayer& player, PlayResources resources, WorkScope scope)
      : database_(database),
        player_(player),
        resources_(resources),
        scope_(scope),
        queue_(database, scope),
        comparisons_(database) {}

  void refresh();
  // Starts fixtures until the slots are full.
  void start_more();
  // Waits up to `patience` for fixtures to end. Throws HostRefusal after a void that would only happen again.
  void collect(std::chrono::milliseconds patience);

  // Several fixtures share a commit, unless told otherwise or nothing else is in play.
  enum class When { due, now };
  void store(When when);

  [[nodiscard]] bool playing() const { return playing_ + comparing_.size() > 0; }
  // Whether anything is in hand or could be started.
  [[nodiscard]] bool has_more() const {
    return !jobs_.empty() || (player_.slots() > 0 && (queue_.has_more() || comparisons_.any()));
  }
  // All but the trouble.
  [[nodiscard]] Activity activity() const;

 private:
  using Steady = std::chrono::steady_clock;

  struct Job {
    enum class Stage { resting, playing, ended };

    FixtureQueue::Turn turn;
    Stage stage = Stage::resting;
    Steady::time_point since{};  // its start, or when a resting one may start
    int voids = 0;
    std::vector<std::string> bots{};
    std::variant<Record, Void> outcome{};
  };

  void start(std::int64_t ticket, Job& job);
  void start_comparing();
  Fixture fixture_for(const store::PendingFixture& pending, LeagueId league, const Settings& settings,
                      std::int64_t ticket);
  Bot bot_for(const Seating& seat);
  void spoil(Job& job, const Void& spoiled);
  void store_ended_jobs();
  void export_seasons();
  void release(const Job& job);
  [[nodiscard]] std::set<LeagueId> resting_leagues() const;
  [[nodiscard]] std::size_t wanted_in_play() const;

  Database& database_;
  FixturePlayer& player_;
  PlayResources resources_;
  WorkScope scope_;
  FixtureQueue queue_;
  ComparisonQueue comparisons_;
  std::map<std::int64_t, std::pair<ComparisonQueue::Turn, Steady::time_point>> comparing_;  // by ticket, with its start
  std::map<std::int64_t, Job> jobs_;                                                        // by ticket
  std::int64_t tickets_ = 0;
  std::size_t playing_ = 0;
  std::size_t resting_ = 0;
  Steady::time_point stored_at_;
  Steady::time_point ended_at_;
  std::set<LeagueId> seasons_to_export_;
  Steady::time_point next_export_;
  std::chrono::duration<double> usual_time_{};

  std::map<SubmissionId, Bot> bots_;
  std::map<std::string, Steady::time_point> in_cache_;  // when each program was last seen to be whole
  Activity counts_;
};

}  // namespace liga::daemon
