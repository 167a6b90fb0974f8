#include "standings/counted_results.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "formats/format.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/rating/fixture_totals.hpp"
#include "liga/store/series.hpp"
#include "liga/store/stages.hpp"
#include "liga/store/totals.hpp"

namespace liga::league {
namespace {

// Takes out of the sums what each fixture added before, and puts in what it adds now, where those differ.
void recount(Database& database, const Series& series, const std::vector<FixtureId>& fixtures) {
  if (series.kind == Series::Kind::practice || fixtures.empty()) return;
  const bool is_for_two = seats_in(game_of(database, series), series.settings) == 2;
  const rating::TableSize size = is_for_two ? rating::TableSize::two : rating::TableSize::larger;
  for (const FixtureId id : fixtures) {
    const store::PlayedFixture fixture = store::played_fixture(database, id);
    const SeatSet counts = seats_that_count(series, fixture);
    if (counts == fixture.counted) continue;
    const FixtureResults results = store::results_of(database, fixture);
    for (const auto& [seats, change] :
         {std::pair(fixture.counted, store::TotalsChange::subtract), {counts, store::TotalsChange::add}}) {
      if (seats.any())
        store::change_totals(database, series.id, fixture.stage, rating::totals_of(results, seats, size), change);
    }
    store::set_counted(database, id, counts);
  }
}

}  // namespace

SeatSet seats_that_count(const Series& series, const store::PlayedFixture& fixture) {
  using Status = Entrant::Status;
  const Series::Kind kind = series.kind;
  if (kind == Series::Kind::practice) return {};
  SeatSet counted;
  std::set<EntrantId> seen;
  for (std::size_t place = 0; place < fixture.seats.size(); ++place) {
    const store::PlayedFixture::Seat& seat = fixture.seats[place];
    if (kind == Series::Kind::round || seat.status == Status::house) {
      counted[place] = seat.status != Status::disqualified;
      continue;
    }
    // An entrant sits twice only where two that met have since been merged.
    if (!seen.insert(seat.seating.entrant).second || (!seat.is_current && !series.chooses)) return {};
    // A rating allows for who the opponents were, so it can keep the results against those who have left.
    counted[place] =
        seat.is_current && (seat.status == Status::active || (series.chooses && seat.status == Status::withdrawn));
  }
  return counted.count() >= 2 ? counted : SeatSet();
}

void count_fixture(Database& database, const Series& series, FixtureId fixture) {
  recount(database, series, {fixture});
}

void count_stage(Database& database, const Series& round, const Stage& stage) {
  const bool has_groups = format_of(round.settings).is_knock_out();
  std::map<EntrantId, StageTotals> rows;
  for (std::int64_t table = 0; table < std::ssize(stage.tables); ++table) {
    for (const auto& [entrant, submission] : stage.tables[table])
      if (!rows.contains(entrant)) rows[entrant] = {round.id, stage.number, has_groups ? table : 0, {{entrant}}};
  }
  for (const store::RoundEntry& entry :
       stage.byes.empty() ? std::vector<store::RoundEntry>() : store::entries(database, round.id)) {
    if (std::ranges::count(stage.byes, entry.entrant, &SeatedEntrant::entrant) == 0 && !entry.bye_points) continue;
    const Standing row{.entrant = entry.entrant, .points = static_cast<Points>(entry.bye_points.value_or(0))};
    rows.try_emplace(entry.entrant, StageTotals{round.id, stage.number, 0, {row}});
  }
  for (const auto& entry : rows) store::add_to_totals(database, entry.second);
}

void recount_entrant(Database& database, const Series& series, EntrantId entrant) {
  recount(database, series, store::played_in(database, series.id, entrant));
}

void recount_series(Database& database, const Series& series) {
  store::clear_totals(database, series.id);
  for (const Stage& stage : store::stages(database, series.id)) count_stage(database, series, stage);
  recount(database, series, store::played_in(database, series.id));
}

}  // namespace liga::league
