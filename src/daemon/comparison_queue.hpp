#pragma once

#include <map>

#include "liga/daemon/work_loop.hpp"
#include "liga/league/insights/insights.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/model/fixture_player.hpp"
#include "liga/store/fixtures.hpp"

namespace liga::daemon {

// The fixtures of contestants' comparisons. They take turns, and each one's results count in order of number.
class ComparisonQueue {
 public:
  struct Turn {
    ComparisonId comparison{};
    LeagueId league{};
    Settings settings;
    store::PendingFixture pending;
  };

  explicit ComparisonQueue(Database& database) : database_(database) {}

  // After another connection has changed the database.
  void refresh();
  [[nodiscard]] bool any() const { return !open_.empty(); }
  std::optional<Turn> next();
  void take(const Turn& turn, const std::variant<Record, Void>& outcome, std::chrono::nanoseconds time);
  // Each one that has ended, and the others now and then.
  void store();

 private:
  struct Open {
    Comparison comparison;
    std::int64_t started = 0;
    std::map<std::int64_t, char> ahead{};  // results that have overtaken another
    std::vector<std::int64_t> again{};     // after a void
    int voids_in_a_row = 0;
    std::size_t stored = 0;
  };

  Database& database_;
  std::map<ComparisonId, Open> open_;
  ComparisonId last_{};
  std::chrono::steady_clock::time_point stored_at_;
};

}  // namespace liga::daemon
