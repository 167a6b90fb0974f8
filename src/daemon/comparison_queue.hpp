#pragma once

#include <map>
#include <set>

#include "fixture_queue.hpp"
#include "liga/model/comparison.hpp"
#include "liga/model/fixture_player.hpp"

namespace liga::daemon {

// Hands out the fixtures of comparisons and of attempts at milestones, and adds up their results.
// Each counts its results in order of number, whatever order they end in. The dispatcher owns the queue, and its thread
// uses it.
class ComparisonQueue {
 public:
  explicit ComparisonQueue(league::Database& database) : database_(database) {}

  // Reads the open comparisons again, after another connection has changed the database.
  void refresh();
  [[nodiscard]] bool has_more(const std::set<LeagueId>& held) const;
  enum class Among { all, attempts };
  // Returns the next fixture of a comparison whose league is not in `held`. Entrants take turns, so that one with many
  // open comparisons gets no larger share.
  std::optional<QueuedFixture> next(const std::set<LeagueId>& held, Among among);
  // Returns a comparison, or null once it has been stored as ended.
  [[nodiscard]] const Comparison* comparison(ComparisonId id) const;
  // Counts a fixture's record. A fixture that has been given up as void stops its comparison.
  void count(const QueuedFixture& fixture, const std::variant<FixtureRecord, VoidReason>& outcome,
             std::chrono::nanoseconds time);
  // Stores each comparison that has ended, and the progress of the others twice a second.
  void store();

 private:
  struct Open {
    Comparison comparison;
    LeagueId league{};
    std::int64_t started = 0;              // fixtures that have been handed out
    std::size_t stored = 0;                // results that are in the database
    std::map<std::int64_t, char> ahead{};  // results that wait for an earlier fixture, by number
  };

  league::Database& database_;
  std::map<ComparisonId, Open> open_;
  EntrantId last_{};
  std::chrono::steady_clock::time_point stored_at_;
};

}  // namespace liga::daemon
