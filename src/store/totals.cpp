#include "liga/store/totals.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "liga/core/bytes.hpp"
#include "liga/core/text.hpp"
#include "query.hpp"

namespace liga::store {
namespace {

template <typename Number>
void read_list(Query& row, std::vector<Number>& numbers) {
  const auto text = row.get<std::string>();
  numbers.clear();
  for (const std::string_view word : split(text, ' '))
    numbers.push_back(static_cast<Number>(parse_integer(word).value_or(0)));
}

void change_entrant(Database& database, const StageTotals& change, int sign) {
  const Standing& row = change.totals.row;
  execute(database, R"(
      insert into totals values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
      on conflict do update set matches = matches + excluded.matches, wins = wins + excluded.wins,
        draws = draws + excluded.draws, losses = losses + excluded.losses, points = points + excluded.points,
        difference = difference + excluded.difference, faults = faults + excluded.faults,
        unsandboxed = unsandboxed + excluded.unsandboxed, survived = survived + excluded.survived,
        score = score + excluded.score)",
          change.series, change.stage, row.entrant, change.group, sign * row.matches, sign * row.wins, sign * row.draws,
          sign * row.losses, sign * row.points, sign * row.difference.value(), sign * row.faults,
          sign * row.unsandboxed, sign * change.totals.survived, sign * change.totals.score.value());
}

}  // namespace

void change_totals(Database& database, SeriesId series, std::int64_t stage, const FixtureTotals& totals,
                   TotalsChange change) {
  const int sign = static_cast<int>(change);
  for (const EntrantTotals& entrant : totals.entrants) change_entrant(database, {series, stage, 0, entrant}, sign);
  for (const PairTotals& pair : totals.pairs) {
    execute(database, R"(
        insert into pair_totals values (?, ?, ?, ?, ?, ?)
        on conflict do update set matches = matches + excluded.matches, points = points + excluded.points,
          halves = halves + excluded.halves)",
            series, pair.entrant, pair.opponent, sign * pair.matches, sign * pair.points, sign * pair.halves);
  }
  std::vector<std::int64_t> submissions;
  std::ranges::transform(totals.outcome.submissions, std::back_inserter(submissions), number_of<SubmissionId>);
  execute(
      database,
      "insert into outcomes values (?, ?, ?, ?, ?) on conflict do update set fixtures = fixtures + excluded.fixtures",
      series, fmt::to_string(fmt::join(submissions, " ")), fmt::to_string(fmt::join(totals.outcome.halves, " ")),
      totals.outcome.legs, sign);
}

void set_counted(Database& database, FixtureId fixture, SeatSet counted) {
  execute(database, "update fixtures set counted = ? where id = ?", counted.to_ulong(), fixture);
}

void add_to_totals(Database& database, const StageTotals& totals) { change_entrant(database, totals, 1); }

void clear_totals(Database& database, SeriesId series) {
  for (const char* table : {"totals", "pair_totals", "outcomes"})
    execute(database, fmt::format("delete from {} where series_id = ?", table), series);
  execute(database, "update fixtures set counted = 0 where series_id = ? and counted != 0", series);
}

// A row that has been counted down to nothing is the same as no row, except that a stage lists all its entrants.
Digest digest_of_totals(Database& database, SeriesId series) {
  Digest digest;
  Query row(database, R"(
      select json_array(stage, entrant_id, group_number, matches, wins, draws, losses, 1.0 * points,
                        round(difference, 3) + 0.0, faults, unsandboxed, survived, round(score, 3) + 0.0)
      from totals where series_id = ?1 and (stage > 0 or matches != 0 or points != 0)
      union all
      select json_array(entrant_id, opponent_id, matches, 1.0 * points, halves)
      from pair_totals where series_id = ?1 and (matches != 0 or points != 0)
      union all
      select json_array(submissions, halves, legs, fixtures) from outcomes where series_id = ?1 and fixtures != 0)",
            series);
  while (row.next()) digest = Digest::of(digest.hex() + row.get<std::string>());
  return digest;
}

std::vector<StageTotals> stage_totals(Database& database, const std::vector<SeriesId>& series) {
  const auto from_row = [](Query& row) {
    StageTotals found;
    Standing& sums = found.totals.row;
    row.read(found.series, found.stage, sums.entrant, found.group, sums.matches, sums.wins, sums.draws, sums.losses,
             sums.points, sums.difference, sums.faults, sums.unsandboxed, found.totals.survived, found.totals.score);
    return found;
  };
  return rows(database, from_row,
              "select * from totals where series_id in (select value from json_each(?)) order by series_id",
              list_of(series));
}

Points points_against(Database& database, EntrantId entrant, const std::vector<EntrantId>& opponents,
                      const std::vector<SeriesId>& series) {
  // The cross joins keep SQLite from building an index of each list.
  return scalar<Points>(database, R"(
      select total(points) from json_each(?1) series cross join json_each(?3) other cross join pair_totals
      where series_id = series.value and entrant_id = ?2 and opponent_id = other.value)",
                        list_of(series), entrant, list_of(opponents));
}

std::map<EntrantId, PairTotals> totals_against_each(Database& database, EntrantId entrant,
                                                    const std::vector<SeriesId>& series) {
  std::map<EntrantId, PairTotals> all;
  Query row(database, R"(
      select opponent_id, matches, points, halves from pair_totals
      where series_id in (select value from json_each(?)) and entrant_id = ? and matches > 0)",
            list_of(series), entrant);
  while (row.next()) {
    const auto opponent = row.get<EntrantId>();
    PairTotals& sum = all.try_emplace(opponent, PairTotals{entrant, opponent}).first->second;
    sum.matches += row.get<std::int64_t>();
    sum.points += row.get<Points>();
    sum.halves += row.get<std::int64_t>();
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

void for_each_outcome(Database& database, SeriesId series,
                      const std::function<void(const FixtureOutcome&, std::int64_t)>& visit) {
  FixtureOutcome outcome;
  Query row(database, "select submissions, halves, legs, fixtures from outcomes where series_id = ? and fixtures > 0",
            series);
  while (row.next()) {
    read_list(row, outcome.submissions);
    read_list(row, outcome.halves);
    row.read(outcome.legs);
    if (outcome.submissions.size() < 2 || outcome.halves.size() != outcome.submissions.size()) throw DamagedData();
    visit(outcome, row.get<std::int64_t>());
  }
}

void set_season_rows(Database& database, LeagueId league, const std::vector<Standing>& rows) {
  execute(database, "delete from season_rows where entrant_id in (select id from entrants where league_id = ?)",
          league);
  for (const Standing& row : rows) {
    execute(database, "insert into season_rows values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row.entrant, row.rank,
            row.matches, row.wins, row.draws, row.losses, row.points, row.difference, row.faults, row.unsandboxed);
  }
}

}  // namespace liga::store
