#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <variant>

#include "liga/daemon/work_loop.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/leagues.hpp"
#include "liga/model/totals.hpp"
#include "liga/store/fixtures.hpp"

namespace liga::daemon {

// Chooses the next fixture to play. The database holds what is waiting; this holds only a little of it at a time.
//
// Each round is one claimant, and so is each entrant that has practice or ladder fixtures waiting. The claimant that
// has had the least of the slots' time goes next, and a newcomer starts level with it. Rounds share half the time.
class FixtureQueue {
 public:
  using Claimant = std::variant<SeriesId, EntrantId>;

  struct Turn {
    store::PendingFixture pending;
    Claimant claimant;
    LeagueId league{};
    std::chrono::nanoseconds charged{};  // in advance, by a guess
  };

  FixtureQueue(Database& database, WorkScope scope) : database_(database), scope_(scope) {}

  // After the database has changed in any other way than by the storing of this queue's turns.
  void refresh();
  // Gives no turn of a league in `held`.
  std::optional<Turn> next(const std::set<LeagueId>& held);
  // Whether next() may have a turn to give.
  [[nodiscard]] bool has_more() const;
  // A turn has taken this long.
  void charge(const Turn& turn, std::chrono::nanoseconds time);
  // A turn has been stored, set aside or dropped.
  void release(const Turn& turn);
  // Null once it is no longer being played.
  [[nodiscard]] const Series* series(SeriesId id) const;

 private:
  struct Claim {
    LeagueId league{};
    std::chrono::nanoseconds used{};
    std::chrono::nanoseconds last = std::chrono::milliseconds(10);
    std::deque<store::PendingFixture> ready;
    std::set<std::pair<SeriesId, std::int64_t>> out;  // turns that have not been released
    bool exhausted = false;
    // Of a round:
    std::vector<Stage> stages;
    std::int64_t next_number = 1;
  };

  void stock(SeriesId id, Claim& claim);
  void stock_from_stages(const Series& round, Claim& claim);
  void stock(EntrantId owner, Claim& claim);
  [[nodiscard]] std::int64_t weight_of(const Claimant& claimant) const;

  Database& database_;
  WorkScope scope_;
  std::map<SeriesId, Series> series_;
  std::map<Claimant, Claim> claims_;
  std::chrono::nanoseconds level_{};  // what the last claimant to be served had used
};

}  // namespace liga::daemon
