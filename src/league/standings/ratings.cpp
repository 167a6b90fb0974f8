#include "liga/league/ratings.hpp"

#include "liga/league/standings.hpp"
#include "liga/store/outcomes.hpp"

namespace liga::league {
namespace {

// Older versions help to place their opponents, but the fit's time grows with the cube of their number.
constexpr std::size_t kMostOlderVersions = 200;

}  // namespace

Ratings::Ratings(Database& database, const TableOf& table) {
  const store::Transaction snapshot(database, store::Transaction::For::reading);
  std::map<SubmissionId, SubmissionId> versions = store::versions(database, table.league);
  const std::map<EntrantId, SubmissionId> newest = store::newest_in(database, table);
  std::map<SubmissionId, std::size_t> players;
  std::size_t count = 0;
  for (const Standing& row : store::totals(database, table)) {
    if (newest.contains(row.entrant)) players[versions[newest.at(row.entrant)]] = count;
    places_[row.entrant] = count++;
  }

  std::vector<rating::Outcome> outcomes;
  store::for_each_outcome(database, table, [&](const store::Outcome& stored) {
    rating::Outcome outcome{{}, stored.halves, stored.legs, stored.fixtures};
    for (const SubmissionId submission : stored.submissions) {
      auto player = players.find(versions[submission]);
      if (player == players.end() && count == places_.size() + kMostOlderVersions) return;
      if (player == players.end()) player = players.emplace(versions[submission], count++).first;
      outcome.players.push_back(player->second);
    }
    outcomes.push_back(std::move(outcome));
  });
  strengths_ = rating::fit(places_.size(), count, outcomes);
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

RatedTable rated_table(Database& database, const TableOf& table) {
  const store::Transaction snapshot(database, store::Transaction::For::reading);
  std::vector<Standing> rows = standings(database, table.league, table.series);
  return {std::move(rows), std::make_shared<Ratings>(database, table)};
}

}  // namespace liga::league
