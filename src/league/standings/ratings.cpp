#include "liga/league/standings/ratings.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "liga/league/leagues/database.hpp"
#include "liga/store/series.hpp"
#include "liga/store/submissions.hpp"
#include "liga/store/totals.hpp"

namespace liga::league {
namespace {

// Older versions help to place their opponents, but the fit's time grows with the cube of their number.
constexpr std::size_t kMostOlderVersions = 200;

// Returns all the series that add up to a table, newest first.
std::set<SeriesId, std::greater<>> series_in(const RankedTable& table) {
  std::set<SeriesId, std::greater<>> all;
  for (const auto& [entrant, series] : table.series_of) all.insert(series.begin(), series.end());
  return all;
}

// Returns the submission that each entrant played last in the table's rounds, or else its current one.
std::map<EntrantId, SubmissionId> newest_in(Database& database, LeagueId league, const RankedTable& table) {
  std::map<EntrantId, SubmissionId> newest;
  for (const SeriesId series : series_in(table)) {
    if (table.is_ladder()) break;
    for (const store::RoundEntry& entry : store::entries(database, series))
      newest.emplace(entry.entrant, entry.submission);
  }
  for (const Entrant& entrant : store::entrants(database, league)) {
    if (entrant.current) newest.emplace(entrant.id, *entrant.current);
  }
  return newest;
}

}  // namespace

TableOutcomes outcomes_of(Database& database, LeagueId league, const RankedTable& table) {
  std::map<SubmissionId, SubmissionId> versions = store::versions(database, league);
  const std::map<EntrantId, SubmissionId> newest = newest_in(database, league, table);
  std::map<SubmissionId, std::size_t> players;
  std::size_t count = 0;
  for (const Standing& row : table.rows) {
    if (newest.contains(row.entrant)) players[versions[newest.at(row.entrant)]] = count;
    ++count;
  }

  std::vector<rating::OutcomeGroup> outcomes;
  const auto add = [&](const FixtureOutcome& stored, std::int64_t fixtures) {
    rating::OutcomeGroup outcome{{}, stored.halves, stored.legs, fixtures};
    for (const SubmissionId submission : stored.submissions) {
      auto player = players.find(versions[submission]);
      if (player == players.end() && count == table.rows.size() + kMostOlderVersions) return;
      if (player == players.end()) player = players.emplace(versions[submission], count++).first;
      outcome.players.push_back(player->second);
    }
    outcomes.push_back(std::move(outcome));
  };
  for (const SeriesId series : series_in(table)) store::for_each_outcome(database, series, add);
  return {count, std::move(outcomes)};
}

rating::Strengths fit_strengths(const RankedTable& table, const TableOutcomes& outcomes) {
  const bool is_chosen = table.order == RankedTable::Order::rating;
  return rating::fit_strengths(table.rows.size(), outcomes.players, outcomes.groups,
                               is_chosen ? rating::Matchmaking::chosen : rating::Matchmaking::even);
}

Ratings::Ratings(Database& database, LeagueId league, const RankedTable& table)
    : Ratings(table, fit_strengths(table, outcomes_of(database, league, table))) {}

Ratings::Ratings(const RankedTable& table, rating::Strengths strengths) : strengths_(std::move(strengths)) {
  for (std::size_t place = 0; place < table.rows.size(); ++place) places_[table.rows[place].entrant] = place;
}

rating::Rating Ratings::of(EntrantId entrant) const {
  const auto place = places_.find(entrant);
  return place == places_.end() ? rating::Rating{.worst_rank = std::ssize(places_) + 1}
                                : strengths_.ratings[place->second];
}

double Ratings::chance(EntrantId first, EntrantId second) const {
  if (!places_.contains(first) || !places_.contains(second)) return 0.5;
  return strengths_.chances[places_.at(first)][places_.at(second)];
}

RatedTable with_ratings(RankedTable table, std::shared_ptr<const Ratings> ratings) {
  if (table.order == RankedTable::Order::rating) {
    const auto merit = [&](const Standing& row) {
      return std::tuple(row.matches > 0, std::llround(10 * ratings->of(row.entrant).elo), -row.rank);
    };
    std::ranges::stable_sort(table.rows, std::greater(), merit);
    const std::vector<Standing> before = table.rows;
    for (std::size_t i = 0; i < before.size(); ++i) {
      const bool is_shared = i > 0 && merit(before[i]) == merit(before[i - 1]);
      table.rows[i].rank = is_shared ? table.rows[i - 1].rank : static_cast<std::int64_t>(i) + 1;
    }
  }
  return {std::move(table), std::move(ratings)};
}

std::vector<Message> notices_of(const RatedTable& table) {
  std::vector<Message> notices = notices_of(static_cast<const RankedTable&>(table));
  if (table.ratings->has_large_cycles()) notices.push_back({"standings.cycles"});
  return notices;
}

RatedTable rated_table(Database& database, const StandingsId& table) {
  const Transaction snapshot(database, Transaction::For::reading);
  RankedTable ranked = table_of(database, table);
  auto ratings = std::make_shared<Ratings>(database, table.league, ranked);
  return with_ratings(std::move(ranked), std::move(ratings));
}

std::string rank_range(const rating::Rating& rating, Locale locale) {
  std::string best = ordinal(rating.best_rank, locale);
  if (rating.best_rank == rating.worst_rank) return best;
  return Message{"ratings.range", {{"best", best}, {"worst", ordinal(rating.worst_rank, locale)}}}.text(locale);
}

}  // namespace liga::league
