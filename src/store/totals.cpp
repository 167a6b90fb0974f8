#include "liga/store/totals.hpp"

#include <fmt/core.h>

#include <map>

#include "liga/core/text.hpp"
#include "liga/store/series.hpp"
#include "names.hpp"
#include "query.hpp"

namespace liga::store {
namespace {

// Adds a fixture to the sums, or with a `sign` of -1 takes it out.
void tally(Database& database, FixtureId fixture, int sign) {
  execute(database, R"(
      insert into totals
      select m.series_id, r.entrant_id, ?2, ?2 * (r.finish = 'win'), ?2 * (r.finish = 'draw'), ?2 * (r.finish = 'loss'),
             ?2 * r.points, ?2 * r.difference, ?2 * (r.fault is not null), ?2 * (not m.sandboxed)
      from matches m join results r on r.match_id = m.id where m.fixture_id = ?1
      on conflict do update set matches = matches + excluded.matches, wins = wins + excluded.wins,
        draws = draws + excluded.draws, losses = losses + excluded.losses, points = points + excluded.points,
        difference = difference + excluded.difference, faults = faults + excluded.faults,
        unsandboxed = unsandboxed + excluded.unsandboxed)",
          fixture, sign);
  execute(database, R"(
      insert into pair_totals
      select m.series_id, own.entrant_id, other.entrant_id, ?2, ?2 * own.points
      from matches m join results own on own.match_id = m.id
      join results other on other.match_id = m.id and other.place != own.place
      where m.fixture_id = ?1
      on conflict do update set matches = matches + excluded.matches, points = points + excluded.points)",
          fixture, sign);
  execute(database, R"(
      insert into outcomes select series_id, submissions, halves, legs, ?2 from fixture_outcomes where id = ?1
      on conflict do update set fixtures = fixtures + excluded.fixtures)",
          fixture, sign);
  execute(database, "update fixtures set counted = ? where id = ?", sign > 0, fixture);
}

// `condition` is about the fixture called f.
void recount_where(Database& database, std::string_view condition, const auto&... values) {
  const std::string sql = fmt::format(R"(
      select f.id, f.counted from fixtures f cross join series r on r.id = f.series_id
      where {} and f.status = 'played' and f.counted != case r.kind
        when 'ladder' then not {}
        when 'round' then not exists (select 1 from seats s join entrants e on e.id = s.entrant_id
                                      where s.fixture_id = f.id and e.status = 'disqualified')
        else 0 end)",
                                      condition, kIsSuperseded);
  const auto wrong = rows(
      database,
      [](Query& row) {
        return std::pair{row.get<FixtureId>(), row.get<bool>()};
      },
      sql, values...);
  for (const auto& [fixture, counted] : wrong) tally(database, fixture, counted ? -1 : 1);
}

Digest digest_of_totals(Database& database) {
  Digest digest;
  for (Query row(database, R"(
           select json_array(series_id, entrant_id, matches, wins, draws, losses, points, difference, faults, unsandboxed)
           from totals where matches != 0 or points != 0
           union all
           select json_array(series_id, entrant_id, opponent_id, matches, points) from pair_totals where matches != 0 or points != 0
      union all
      select json_array(series_id, submissions, halves, legs, fixtures) from outcomes where fixtures != 0)");
       row.next();) {
    digest = Digest::of(digest.hex() + row.get<std::string>());
  }
  return digest;
}

Standing standing_from(Query& row) {
  Standing standing;
  row.read(standing.entrant, standing.name, standing.matches, standing.wins, standing.draws, standing.losses,
           standing.points, standing.difference, standing.faults, standing.unsandboxed);
  return standing;
}

}  // namespace

void recount(Database& database, FixtureId fixture) { recount_where(database, "f.id = ?", fixture); }

void recount(Database& database, SeriesId series, EntrantId entrant) {
  recount_where(database, "f.id in (select fixture_id from seats where entrant_id = ? and series_id = ?)", entrant,
                series);
}

bool rebuild_totals(Database& database) {
  const Digest before = digest_of_totals(database);
  execute(database, "delete from totals");
  execute(database, "delete from pair_totals");
  execute(database, "delete from outcomes");
  for (const FixtureId fixture : column<FixtureId>(database, "select id from fixtures where counted"))
    tally(database, fixture, 1);
  return digest_of_totals(database) == before;
}

std::vector<Standing> totals(Database& database, const TableOf& table) {
  constexpr std::string_view kSums = R"(
      select e.id, e.name, sum(t.matches), sum(t.wins), sum(t.draws), sum(t.losses), sum(t.points), sum(t.difference),
             sum(t.faults), sum(t.unsandboxed) from entrants e )";
  constexpr std::string_view kPlays = "(e.status = 'active' and e.submission_id is not null)";
  if (!table.series) {
    return rows(database, standing_from,
                fmt::format("{} left join (select * from season_totals where league_id = ?1) t on t.entrant_id = e.id "
                            "where e.league_id = ?1 and (t.entrant_id is not null or {}) group by e.id",
                            kSums, kPlays),
                table.league);
  }
  if (series(database, *table.series).kind == Series::Kind::round) {
    return rows(database, standing_from,
                fmt::format("{} join round_totals t on t.entrant_id = e.id where t.series_id = ? group by e.id", kSums),
                table.series);
  }
  return rows(
      database, standing_from,
      fmt::format(
          "{} left join totals t on t.entrant_id = e.id and t.series_id = ? where e.league_id = ? and {} group by e.id",
          kSums, kPlays),
      table.series, table.league);
}

std::map<EntrantId, Points> points_between(Database& database, const TableOf& table,
                                           const std::vector<Standing>& level) {
  std::map<Points, std::vector<EntrantId>> by_points;
  for (const Standing& row : level) by_points[row.points].push_back(row.entrant);
  if (level.empty()) return {};
  CountedSeries counted = counted_series(database, table, level);
  std::map<EntrantId, Points> between;
  for (const Standing& row : level) {
    if (row.points == 0) continue;
    const std::string others = list_of(by_points[row.points]);
    for (const SeriesId each : counted[row.entrant]) {
      // The cross join keeps SQLite from building an index of the list for each entrant.
      between[row.entrant] += only(column<Points>(database, R"(
          select ifnull(sum(p.points), 0) from json_each(?3) other cross join pair_totals p
          where p.series_id = ?1 and p.entrant_id = ?2 and p.opponent_id = other.value)",
                                                  each, row.entrant, others));
    }
  }
  return between;
}

CountedSeries counted_series(Database& database, const TableOf& table, const std::vector<Standing>& entrants) {
  CountedSeries counted;
  if (table.series) {
    for (const Standing& row : entrants) counted[row.entrant] = {*table.series};
    return counted;
  }
  for (Query row(database, "select entrant_id, series_id from season_totals where league_id = ?", table.league);
       row.next();) {
    std::vector<SeriesId>& own = counted[row.get<EntrantId>()];
    own.push_back(row.get<SeriesId>());
  }
  return counted;
}

std::map<EntrantId, Takings> takings(Database& database, EntrantId entrant, const std::vector<SeriesId>& series) {
  std::map<EntrantId, Takings> all;
  Query row(database, R"(
      select p.opponent_id, sum(p.matches), sum(p.points) from json_each(?2) series cross join pair_totals p
      where p.series_id = series.value and p.entrant_id = ?1 and p.matches > 0 group by p.opponent_id)",
            entrant, list_of(series));
  while (row.next()) {
    Takings& taken = all[row.get<EntrantId>()];
    row.read(taken.matches, taken.points);
  }
  return all;
}

std::map<EntrantId, Points> points_given(Database& database, EntrantId entrant, const std::vector<SeriesId>& series) {
  return mapping<EntrantId, Points>(database, R"(
      select p.opponent_id, sum(back.points) from json_each(?2) series cross join pair_totals p cross join pair_totals back
      where p.series_id = series.value and p.entrant_id = ?1
        and back.series_id = p.series_id and back.entrant_id = p.opponent_id and back.opponent_id = ?1
      group by p.opponent_id)",
                                    entrant, list_of(series));
}

}  // namespace liga::store
