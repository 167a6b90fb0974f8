#include "liga/league/matches/played_fixtures.hpp"

#include "liga/league/leagues/database.hpp"
#include "liga/league/rounds/troubles.hpp"
#include "liga/store/series.hpp"
#include "standings/counted_results.hpp"

namespace liga::league {

bool store_outcome(Database& database, const store::PendingFixture& pending,
                   const std::variant<FixtureRecord, VoidReason>& outcome) {
  if (const auto* spoiled = std::get_if<VoidReason>(&outcome)) {
    store::set_aside(database, pending, spoiled->reason);
    if (const auto series = spoiled->judge_failure ? store::find_series(database, pending.series) : std::nullopt)
      record_judge_failure(database, series->league, series->game_version, *spoiled->judge_failure);
    return false;
  }
  const auto stored = store::store_record(database, pending, std::get<FixtureRecord>(outcome));
  if (stored) count_fixture(database, store::series(database, pending.series), *stored);
  return stored.has_value();
}

}  // namespace liga::league
