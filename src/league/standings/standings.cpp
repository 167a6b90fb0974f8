#include "liga/league/standings/standings.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "formats/format.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/standings/cups.hpp"
#include "liga/rating/fixture_totals.hpp"
#include "liga/rating/knock_out.hpp"
#include "liga/rating/season.hpp"
#include "liga/rating/table.hpp"
#include "liga/store/series.hpp"
#include "liga/store/stages.hpp"
#include "liga/store/totals.hpp"
#include "standings/counted_results.hpp"

namespace liga::league {
namespace {

// A league's entrants that may be in a table: all but the house bots and the disqualified.
using Eligible = std::map<EntrantId, Entrant>;

Eligible eligible_in(Database& database, LeagueId league) {
  Eligible eligible;
  for (Entrant& entrant : entrants_in(database, league)) {
    if (entrant.status != Entrant::Status::disqualified) eligible.emplace(entrant.id, std::move(entrant));
  }
  return eligible;
}

bool is_in_play(const Entrant& entrant) { return entrant.status == Entrant::Status::active && entrant.current; }

// Makes the rows of one round from its sums. Only a knock-out's rows come out in order.
rating::RoundRows rows_of(Database& database, const Series& round, std::span<const StageTotals> totals) {
  rating::RoundRows result{round.id, {}, format_of(round.settings).is_knock_out()};
  if (!result.is_knock_out || totals.empty()) {
    for (const StageTotals& each : totals) result.rows.push_back(each.totals.row);
    return result;
  }
  std::map<EntrantId, Standing> sums;
  for (const StageTotals& each : totals) rating::add(sums[each.totals.row.entrant], each.totals.row);
  if (!is_cup(round)) {
    for (const EntrantId entrant :
         rating::knock_out_order({totals.begin(), totals.end()}, round.secret.value_or(SecretKey())))
      result.rows.emplace_back(sums[entrant]).entrant = entrant;
    return result;
  }
  // A level tie is played again, so the points of its matches are no measure of what it was worth.
  const Cup cup = cup_of(database, round);
  // A tie's table may be smaller than the league's, and then has fewer legs.
  const games::Game& game = game_of(database, round);
  const std::size_t seated = store::stages(database, round.id).at(0).tables.at(0).size();
  const games::TableShape table = game.table(game.settings_for(round.settings, seated));
  for (const std::size_t seed : cup.bracket.order()) {
    const EntrantId entrant = cup.seeds[seed].entrant;
    if (!sums.contains(entrant)) continue;
    result.rows.emplace_back(sums[entrant]).entrant = entrant;
    result.earned.push_back(static_cast<Points>(cup.ties_won_by(seed) * round.repeat * table.legs * table.win_points));
  }
  return result;
}

std::vector<StageTotals> totals_in(Database& database, const std::vector<SeriesId>& series, const Eligible& eligible) {
  std::vector<StageTotals> totals = store::stage_totals(database, series);
  std::erase_if(totals, [&](const StageTotals& each) { return !eligible.contains(each.totals.row.entrant); });
  return totals;
}

void add_row(RankedTable& table, Standing row, const Eligible& eligible, std::vector<SeriesId> series) {
  row.name = eligible.at(row.entrant).name;
  table.series_of[row.entrant] = std::move(series);
  table.rows.push_back(std::move(row));
}

rating::PointsBetween points_between(Database& database, const RankedTable& table, const TakenFromEach& cached = {}) {
  return [&](const std::vector<EntrantId>& level) {
    std::vector<Points> points(level.size());
    // When play starts, hundreds of entrants may be level on no points, and there is nothing to look up.
    if (std::ranges::find(table.rows, level.front(), &Standing::entrant)->points == 0) return points;
    for (std::size_t i = 0; i < level.size(); ++i) {
      const std::vector<SeriesId>& series = table.series_of.at(level[i]);
      if (!cached || series.size() <= kMostRoundsSummedAfresh) {
        points[i] = store::points_against(database, level[i], level, series);
        continue;
      }
      for (const auto& [opponent, taken] : cached(table, level[i]))
        points[i] += std::ranges::count(level, opponent) == 0 ? 0 : taken.points;
    }
    return points;
  };
}

RankedTable round_table(Database& database, const Series& round, const Eligible& eligible) {
  RankedTable table;
  if (round.is_incomplete() && !round.friendly) table.incomplete_rounds = {round};
  const rating::RoundRows played = rows_of(database, round, totals_in(database, {round.id}, eligible));
  for (const Standing& row : played.rows) add_row(table, row, eligible, {round.id});
  if (played.is_knock_out && !played.rows.empty()) {
    table.order = is_cup(round) ? RankedTable::Order::cup : RankedTable::Order::knock_out;
    const std::vector<Points> for_season = rating::season_points(played);
    for (std::int64_t place = 0; place < std::ssize(table.rows); ++place) {
      table.rows[place].rank = place + 1;
      table.season_points[table.rows[place].entrant] = round.friendly ? 0 : for_season[place];
    }
    return table;
  }
  // A round that has not been drawn has only its entries.
  for (const store::RoundEntry& entry : store::entries(database, round.id)) {
    if (eligible.contains(entry.entrant) && !table.series_of.contains(entry.entrant))
      add_row(table, {entry.entrant}, eligible, {round.id});
  }
  rating::rank(table.rows, points_between(database, table));
  return table;
}

RankedTable ladder_table(Database& database, const Series& ladder, const Eligible& eligible) {
  std::map<EntrantId, Standing> sums;
  for (const StageTotals& each : store::stage_totals(database, {ladder.id}))
    sums[each.totals.row.entrant] = each.totals.row;
  RankedTable table{.order = RankedTable::Order::points_per_match};
  for (const auto& [id, entrant] : eligible) {
    if (is_in_play(entrant)) add_row(table, sums.try_emplace(id, Standing{id}).first->second, eligible, {ladder.id});
  }
  rating::rank_by_average(table.rows, points_between(database, table));
  if (ladder.chooses) table.order = RankedTable::Order::rating;
  return table;
}

RankedTable season_table(Database& database, const League& league, const Eligible& eligible,
                         const TakenFromEach& cached, std::optional<std::int64_t> before_round = {}) {
  RankedTable table;
  std::vector<Series> rounds = store::series_of(database, league.id, Series::Kind::round);
  std::erase_if(rounds, [&](const Series& round) { return before_round && round.number >= *before_round; });
  std::ranges::copy_if(rounds, std::back_inserter(table.incomplete_rounds),
                       [](const Series& round) { return round.is_incomplete() && !round.friendly; });
  std::erase_if(rounds, [](const Series& round) { return !round.counts_for_season(); });
  std::vector<SeriesId> ids;
  std::ranges::transform(rounds, std::back_inserter(ids), &Series::id);

  const std::vector<StageTotals> totals = totals_in(database, ids, eligible);
  std::vector<rating::RoundRows> counted;
  counted.reserve(rounds.size());
  for (const Series& round : rounds)
    counted.push_back(rows_of(database, round, std::ranges::equal_range(totals, round.id, {}, &StageTotals::series)));
  rating::Season season = rating::season_of(counted, league.settings.word("season"));

  for (const auto& [id, entrant] : eligible) {
    if (const auto found = season.entrants.find(id); found != season.entrants.end()) {
      add_row(table, found->second.row, eligible, std::move(found->second.rounds));
    } else if (is_in_play(entrant)) {
      add_row(table, {id}, eligible, {});
    }
  }
  rating::rank(table.rows, points_between(database, table, cached), season.outlasted);
  return table;
}

}  // namespace

std::vector<SeriesId> RankedTable::series_for(EntrantId entrant) const {
  const auto found = series_of.find(entrant);
  return found == series_of.end() ? std::vector<SeriesId>() : found->second;
}

RankedTable table_of(Database& database, const StandingsId& which, const TakenFromEach& cached) {
  const Transaction snapshot(database, Transaction::For::reading);
  const Eligible eligible = eligible_in(database, which.league);
  const auto series = which.series ? std::optional(store::series(database, *which.series)) : std::nullopt;
  RankedTable table =
      !series ? season_table(database, league_by_id(database, which.league), eligible, cached)
              : (series->kind == Series::Kind::round ? round_table : ladder_table)(database, *series, eligible);
  table.legs_share_luck = (series ? game_of(database, *series) : game_of(database, which.league)).legs_share_luck;
  return table;
}

std::vector<Standing> standings(Database& database, LeagueId league, std::optional<SeriesId> series) {
  return table_of(database, {league, series}).rows;
}

std::vector<Standing> season_before(Database& database, const Series& round) {
  return season_table(database, league_by_id(database, round.league), eligible_in(database, round.league), {},
                      round.number)
      .rows;
}

Message order_in_words(const RankedTable& table) {
  constexpr std::array kCodes = {"standings.by_points", "standings.by_average", "standings.by_rating",
                                 "standings.by_stage", "standings.by_bracket"};
  return {kCodes.at(static_cast<std::size_t>(table.order))};
}

std::vector<Message> notices_of(const RankedTable& table) {
  std::vector<Message> notices;
  notices.reserve(table.incomplete_rounds.size());
  for (const Series& round : table.incomplete_rounds) {
    notices.push_back({round.counts_incomplete ? "standings.counts_incomplete" : "standings.left_out",
                       {{"round", round.number}, {"count", round.set_aside}}});
  }
  if (!table.legs_share_luck) notices.push_back({"standings.own_luck"});
  return notices;
}

std::map<EntrantId, PairTotals> taken_from_each(Database& database, const RankedTable& table, EntrantId entrant) {
  return store::totals_against_each(database, entrant, table.series_for(entrant));
}

std::map<EntrantId, Points> given_to_each(Database& database, const RankedTable& table, EntrantId entrant) {
  return store::points_given(database, entrant, table.series_for(entrant));
}

void export_season(Database& database, LeagueId league) {
  store::set_season_rows(database, league, standings(database, league));
}

bool rebuild_tables(Database& database) {
  Transaction transaction(database);
  bool were_right = true;
  for (const League& league : store::leagues(database)) {
    for (const Series::Kind kind : {Series::Kind::round, Series::Kind::ladder}) {
      for (const Series& series : store::series_of(database, league.id, kind)) {
        const Digest before = store::digest_of_totals(database, series.id);
        recount_series(database, series);
        // A ladder that has been replaced is shown nowhere, so its sums are not kept in step.
        const bool is_shown = kind == Series::Kind::round || series.open();
        were_right = were_right && (!is_shown || store::digest_of_totals(database, series.id) == before);
      }
    }
    export_season(database, league.id);
  }
  transaction.commit();
  return were_right;
}

}  // namespace liga::league
