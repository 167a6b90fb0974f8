#include "storage/upgrade.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "formats/format.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/standings/standings.hpp"
#include "liga/rating/fixture_totals.hpp"
#include "liga/rating/knock_out.hpp"
#include "liga/store/results.hpp"
#include "liga/store/series.hpp"
#include "liga/store/stages.hpp"
#include "rounds/draw.hpp"

namespace liga::league {
namespace {

constexpr std::string_view kMark = "rounds_lack_stages";

// A round's played fixtures, by number.
using PlayedFixtures = std::map<std::int64_t, FixtureResults>;

std::ranges::subrange<PlayedFixtures::const_iterator> played_in(const PlayedFixtures& played, const Stage& stage) {
  return {played.lower_bound(stage.first_fixture), played.upper_bound(stage.last_fixture)};
}

// Schema 5 ranked a stage by all of its results, whoever was disqualified. Those in `last` then went to the bottom.
std::vector<EntrantId> ranking_after(const Series& round, const StageDraw& draw, const Stage& stage,
                                     const PlayedFixtures& played, const std::vector<EntrantId>& last) {
  std::map<EntrantId, StageTotals> sums;
  for (std::int64_t group = 0; group < std::ssize(stage.tables); ++group)
    for (const SeatedEntrant& seat : stage.tables[group])
      sums[seat.entrant] = {.group = group, .totals = {{seat.entrant}}};
  for (const auto& [number, results] : played_in(played, stage)) {
    for (const EntrantTotals& more : rating::totals_of(results, SeatSet().set(), rating::TableSize::larger).entrants) {
      EntrantTotals& sum = sums[more.row.entrant].totals;
      rating::add(sum.row, more.row);
      sum.survived += more.survived;
      sum.score += more.score;
    }
  }
  std::vector<StageTotals> ranked;
  for (auto& [entrant, sum] : sums) {
    if (std::ranges::count(last, entrant) != 0) sum.totals.row.points = -1;
    if (std::ranges::count(draw.field(), entrant, &SeatedEntrant::entrant) != 0) ranked.push_back(sum);
  }
  return rating::knock_out_order(ranked, round.secret.value_or(SecretKey()));
}

// Returns the stage after `before`, if any of its fixtures was played. Nobody recorded who was disqualified when it was
// drawn, so it is drawn both with and without those who are now. If neither fits, the played tables decide.
std::optional<Stage> recovered_stage(const Series& round, const StageDraw& draw, const Stage& before,
                                     const PlayedFixtures& played, const std::vector<EntrantId>& disqualified) {
  if (played.upper_bound(before.last_fixture) == played.end()) return std::nullopt;
  std::optional<Stage> stage;
  for (const std::vector<EntrantId>& last : {disqualified, {}}) {
    stage = draw.after(before, ranking_after(round, draw, before, played, last));
    if (!stage) return stage;
    const Stage& drawn = *stage;
    const auto agrees = [&](const auto& fixture) { return fixture.second.seats == drawn.table_for(fixture.first); };
    if (std::ranges::all_of(played_in(played, drawn), agrees)) return stage;
  }
  for (const auto& [number, results] : played_in(played, *stage))
    stage->tables[(number - stage->first_fixture) % stage->tables.size()] = results.seats;
  return stage;
}

void store_stages(Database& database, const Series& round) {
  // The places were those of the draw, so a Swiss round needs no history.
  const StageDraw draw(database, round);
  std::optional<Stage> stage = draw.first(draw.field(), [] { return std::vector<Stage>(); });
  PlayedFixtures played;
  std::vector<EntrantId> disqualified;
  if (format_of(round.settings).is_knock_out()) {
    for (const FixtureId id : store::played_in(database, round.id)) {
      const store::PlayedFixture fixture = store::played_fixture(database, id);
      played[fixture.number] = store::results_of(database, fixture);
    }
    for (const Entrant& entrant : store::entrants(database, round.league)) {
      if (entrant.status == Entrant::Status::disqualified) disqualified.push_back(entrant.id);
    }
  }
  for (; stage; stage = recovered_stage(round, draw, *stage, played, disqualified))
    store::add_stage(database, round.id, *stage);
}

}  // namespace

void finish_upgrade(Database& database) {
  if (store::site_value(database, kMark) != "yes") return;
  Transaction transaction(database);
  if (store::site_value(database, kMark) != "yes") return;
  for (const League& league : store::leagues(database)) {
    for (const Series& round : store::series_of(database, league.id, Series::Kind::round)) {
      if (round.planned > 0) store_stages(database, round);
    }
  }
  rebuild_tables(database);
  store::set_site_value(database, kMark, "no");
  transaction.commit();
}

}  // namespace liga::league
