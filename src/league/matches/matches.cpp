#include "liga/league/matches.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "liga/core/bytes.hpp"
#include "liga/core/signals.hpp"
#include "liga/games/replay.hpp"
#include "liga/store/totals.hpp"

namespace liga::league {
namespace {

constexpr std::size_t kMostMismatches = 20;

void report(Verified& verified, std::string mismatch) {
  if (verified.mismatches.size() < kMostMismatches) verified.mismatches.push_back(std::move(mismatch));
}

void check_secret(const League& league, const Series& round, Verified& verified) {
  if (round.kind != Series::Kind::round || (round.secret && round.secret->commitment() == round.commitment)) return;
  report(verified, fmt::format("round {} of {}: its secret does not match the hash that it published", round.number,
                               league.name));
}

void check_match(const Series& series, const StoredMatch& stored, Verified& verified) {
  const std::int64_t id = number_of(stored.listed.id);
  const Match& match = stored.match;
  if (stored.pruned) {
    ++verified.pruned;
    return;
  }
  ++verified.matches;
  try {
    if (const auto difference = games::verify(*games::named(match.game).rules(match.rules), match)) {
      return report(verified, fmt::format("match {}, {}", id, games::describe(*difference)));
    }
  } catch (const Error& error) {
    return report(verified, fmt::format("match {}: {}", id, error.what()));
  }
  if (series.secret && series.secret->for_fixture(match.result.fixture) != match.key) {
    report(verified, fmt::format("match {}: its key does not follow from the secret of round {}", id, series.number));
  }
}

// Matches and points, by entrant.
using Sums = std::map<EntrantId, std::pair<std::int64_t, Points>>;

void check_table(Database& database, const League& league, const Series& round, Sums sums, Verified& verified) {
  for (const store::Entry& entry : store::entries(database, round.id))
    sums[entry.entrant].second += static_cast<Points>(entry.bye_points.value_or(0));
  for (const Standing& row : store::totals(database, {league.id, round.id})) {
    if (sums[row.entrant] == std::pair(row.matches, row.points)) continue;
    return report(
        verified,
        fmt::format(
            "round {} of {}: the row of {} is not the sum of its matches; `liga rebuild` makes the tables again",
            round.number, league.name, row.name));
  }
}

void check_series(Database& database, const League& league, const Series& series, Verified& verified,
                  const std::function<void()>& tick) {
  check_secret(league, series, verified);
  std::vector<Entrant> out = store::entrants(database, league.id);
  std::erase_if(out, [](const Entrant& entrant) { return entrant.status != Entrant::Status::disqualified; });
  const auto is_out = [&](const store::Seating& seat) {
    return std::ranges::count(out, seat.entrant, &Entrant::id) != 0;
  };
  Sums sums;
  for_each_match(database, {.league = league.id, .series = series.id}, [&](const Listed& listed) {
    try {
      if (const auto stored = find_match(database, listed.id)) check_match(series, *stored, verified);
    } catch (const Refusal& error) {
      report(verified, error.what());
    }
    for (std::size_t place = 0; place < listed.seats.size() && std::ranges::none_of(listed.seats, is_out); ++place) {
      ++sums[listed.seats[place].entrant].first;
      sums[listed.seats[place].entrant].second += listed.result.bots[place].placing.points;
    }
    tick();
  });
  if (series.kind == Series::Kind::round) check_table(database, league, series, std::move(sums), verified);
}

}  // namespace

std::optional<StoredMatch> find_match(Database& database, MatchId id) {
  try {
    auto stored = store::load_match(database, id);
    if (stored)
      stored->match.rules =
          games::named(stored->match.game).seated(stored->match.rules, stored->match.result.bots.size());
    return stored;
  } catch (const Damaged&) {
    throw Refusal(Message{"log.damaged", {{"match", number_of(id)}}});
  }
}

void for_each_match(Database& database, store::MatchFilter filter, const std::function<void(const Listed&)>& visit) {
  for (std::vector<Listed> page; !(page = store::list_matches(database, filter)).empty();
       filter.after = page.back().id) {
    throw_if_interrupted();
    std::ranges::for_each(page, visit);
  }
}

Verified verify_match(Database& database, const StoredMatch& stored) {
  Verified verified;
  const Series series = store::series(database, stored.listed.series);
  check_secret(store::league(database, series.league), series, verified);
  check_match(series, stored, verified);
  return verified;
}

Verified verify_all(Database& database, const std::function<void(std::int64_t, std::int64_t)>& progress) {
  const store::Transaction snapshot(database, store::Transaction::For::reading);
  std::vector<std::pair<League, Series>> all;
  std::int64_t total = 0;
  for (const League& league : store::leagues(database)) {
    for (const auto kind : {Series::Kind::round, Series::Kind::ladder, Series::Kind::practice}) {
      for (const Series& series : store::series_of(database, league.id, kind)) {
        total += series.played * games::named(league.game).rules(series.settings)->table().legs;
        all.emplace_back(league, series);
      }
    }
  }
  Verified verified;
  for (const auto& [league, series] : all) {
    check_series(database, league, series, verified, [&] { progress(verified.matches + verified.pruned, total); });
  }
  return verified;
}

}  // namespace liga::league
