#include "liga/league/standings/ratings.hpp"

#include <set>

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
    if (table.order == RankedTable::Order::points_per_match) break;
    for (const store::RoundEntry& entry : store::entries(database, series))
      newest.emplace(entry.entrant, entry.submission);
  }
  for (const Entrant& entrant : store::entrants(database, league)) {
    if (entrant.current) newest.emplace(entrant.id, *entrant.current);
  }
  return newest;
}

}  // namespace

Ratings::Ratings(Database& database, LeagueId league, const RankedTable& table) {
  std::map<SubmissionId, SubmissionId> versions = store::versions(database, league);
  const std::map<EntrantId, SubmissionId> newest = newest_in(database, league, table);
  std::map<SubmissionId, std::size_t> players;
  std::size_t count = 0;
  for (const Standing& row : table.rows) {
    if (newest.contains(row.entrant)) players[versions[newest.at(row.entrant)]] = count;
    places_[row.entrant] = count++;
  }

  std::vector<rating::OutcomeGroup> outcomes;
  const auto add = [&](const FixtureOutcome& stored, std::int64_t fixtures) {
    rating::OutcomeGroup outcome{{}, stored.halves, stored.legs, fixtures};
    for (const SubmissionId submission : stored.submissions) {
      auto player = players.find(versions[submission]);
      if (player == players.end() && count == places_.size() + kMostOlderVersions) return;
      if (player == players.end()) player = players.emplace(versions[submission], count++).first;
      outcome.players.push_back(player->second);
    }
    outcomes.push_back(std::move(outcome));
  };
  for (const SeriesId series : series_in(table)) store::for_each_outcome(database, series, add);
  strengths_ = rating::fit_strengths(places_.size(), count, outcomes);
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

RatedTable rated_table(Database& database, const TableChoice& table) {
  const Transaction snapshot(database, Transaction::For::reading);
  RatedTable rated{table_of(database, table)};
  rated.ratings = std::make_shared<Ratings>(database, table.league, rated);
  return rated;
}

}  // namespace liga::league
