#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <variant>

#include "liga/daemon/work_scope.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/model/totals.hpp"
#include "liga/store/fixtures.hpp"

namespace liga::daemon {

// The one for whom a fixture is played: a round, an entrant with ladder or practice fixtures, or a comparison.
using Claimant = std::variant<SeriesId, EntrantId, ComparisonId>;

// A fixture that a queue has handed out to be played.
struct QueuedFixture {
  store::PendingFixture pending;
  Claimant claimant;
  LeagueId league{};
  std::chrono::nanoseconds charged{};  // the estimate of its time that the claimant was charged in advance

  [[nodiscard]] bool is_comparison() const { return std::holds_alternative<ComparisonId>(claimant); }
};

// Chooses the next fixture of a round, ladder or practice. The database holds all that is waiting, and the queue reads
// a little of it at a time. The dispatcher owns the queue, and its thread uses it.
//
// The claimant that has had the least of the slots' time goes next, and a new claimant starts level with it. The rounds
// together get half of the time. No ladder's fixture starts while anyone's practice waits.
class FixtureQueue {
 public:
  enum class Ladders { go_on, wait };

  FixtureQueue(league::Database& database, const WorkScope& scope) : database_(database), scope_(scope) {}

  // Reads the claimants again. Call it after any change to the database but the storing of this queue's own fixtures.
  void refresh();
  // Returns the next fixture whose league is not in `held`.
  std::optional<QueuedFixture> next(const std::set<LeagueId>& held, Ladders ladders);
  // Returns whether next() may have a fixture to give.
  [[nodiscard]] bool has_more(const std::set<LeagueId>& held) const;
  // Charges a fixture's real duration to its claimant, in place of the estimate.
  void charge(const QueuedFixture& fixture, std::chrono::nanoseconds time);
  // Tells the queue that a fixture has been stored, set aside or dropped.
  void release(const QueuedFixture& fixture);
  // Returns null if the series is no longer being played.
  [[nodiscard]] const Series* series(SeriesId id) const;

 private:
  struct Claim {
    LeagueId league{};
    std::chrono::nanoseconds used{};
    std::chrono::nanoseconds last_duration = std::chrono::milliseconds(10);
    std::deque<store::PendingFixture> ready;
    std::set<std::pair<SeriesId, std::int64_t>> handed_out;  // until release()
    bool exhausted = false;
    bool has_practice = false;  // whether an entrant may have practice that has not been handed out
    // These two are used only by a round.
    std::vector<Stage> stages;
    std::int64_t next_number = 1;
  };

  void refill(SeriesId id, Claim& claim);
  void refill_from_stages(const Series& round, Claim& claim);
  void refill(EntrantId owner, Claim& claim);
  [[nodiscard]] std::int64_t weight_of(const Claimant& claimant) const;

  league::Database& database_;
  WorkScope scope_;
  std::map<SeriesId, Series> series_;
  std::map<Claimant, Claim> claims_;
  std::chrono::nanoseconds virtual_time_{};  // the time that the last claimant to be served had used
};

}  // namespace liga::daemon
