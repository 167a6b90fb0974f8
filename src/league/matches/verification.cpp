// Checks what is stored: each match against its rules, each round against its draw, and each table against its results.

#include <algorithm>
#include <map>
#include <tuple>

#include "liga/core/bytes.hpp"
#include "liga/core/message.hpp"
#include "liga/core/signals.hpp"
#include "liga/games/replay.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/standings/cups.hpp"
#include "liga/league/standings/standings.hpp"
#include "liga/rating/fixture_totals.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/matches.hpp"
#include "liga/store/results.hpp"
#include "liga/store/stages.hpp"
#include "standings/counted_results.hpp"

namespace liga::league {
namespace {

using games::judged::StartJudge;

constexpr std::size_t kMostMismatches = 20;

void report(Verification& verified, Message mismatch) {
  if (verified.mismatches.size() < kMostMismatches) verified.mismatches.push_back(std::move(mismatch));
}

void check_secret(const League& league, const Series& round, Verification& verified) {
  if (round.kind != Series::Kind::round || (round.secret && round.secret->commitment() == round.commitment)) return;
  report(verified, Message{"verify.secret", {{"round", round.number}, {"league", league.name}}});
}

void check_match(Database& database, const StartJudge& start_judge, const Series& series, const StoredMatch& stored,
                 Verification& verified) {
  const std::int64_t id = number_of(stored.listed.id);
  const Match& match = stored.match;
  if (stored.pruned) {
    ++verified.pruned;
    return;
  }
  ++verified.matches;
  try {
    if (const auto difference = games::verify(game_of(database, match.game), match, start_judge))
      return report(verified, Message{"verify.in_match", {{"match", id}, {"what", games::describe(*difference)}}});
  } catch (const HostError&) {
    throw;
  } catch (const Error& error) {
    return report(verified, Message{"verify.failed", {{"match", id}, {"cause", message_of(error)}}});
  }
  if (series.secret && series.secret->for_fixture(match.result.fixture) != match.key)
    report(verified, Message{"verify.key", {{"match", id}, {"round", series.number}}});
}

// Checks one series, a fixture at a time.
class SeriesCheck {
 public:
  SeriesCheck(Database& database, const StartJudge& start_judge, const League& league, const Series& series,
              Verification& verified)
      : database_(database), start_judge_(start_judge), league_(league), series_(series), verified_(verified) {}

  void run(const std::function<void()>& tick) {
    check_secret(league_, series_, verified_);
    try {
      stages_ = store::stages(database_, series_.id);
    } catch (const Error&) {
      return mismatch(Message{"verify.draw"});
    }
    const std::vector<FixtureId> played = store::played_in(database_, series_.id);
    for (const FixtureId id : played) {
      throw_if_interrupted();
      check_fixture(store::played_fixture(database_, id));
      for (const MatchId leg : store::legs_of(database_, id)) {
        check_leg(leg);
        tick();
      }
    }
    check_count(std::ssize(played));
    if (is_cup(series_) && !stages_.empty() && !check_bracket()) return;
    if (series_.kind == Series::Kind::round || (series_.kind == Series::Kind::ladder && series_.open())) check_table();
  }

 private:
  void mismatch(const Message& what) {
    report(verified_, Message{"verify.in_series",
                              {{"kind", std::string(name_of(series_.kind))},
                               {"number", series_.number},
                               {"league", league_.name},
                               {"what", what}}});
  }

  void check_leg(MatchId id) {
    try {
      if (const auto stored = find_match(database_, id))
        check_match(database_, start_judge_, series_, *stored, verified_);
    } catch (const Refusal& error) {
      report(verified_, error.message());
    }
  }

  [[nodiscard]] bool is_as_drawn(std::int64_t number, const std::vector<SeatedEntrant>& seats) const {
    const auto stage = std::ranges::find_if(stages_, [&](const Stage& each) { return number <= each.last_fixture; });
    return stage != stages_.end() && number >= stage->first_fixture && stage->table_for(number) == seats;
  }

  void check_fixture(const store::PlayedFixture& fixture) {
    FixtureResults results;
    try {
      results = store::results_of(database_, fixture);
    } catch (const DamagedData&) {
      return mismatch(Message{"verify.results", {{"fixture", fixture.number}}});
    }
    if (results.seats.size() < 2) return mismatch(Message{"verify.no_seats"});
    if (series_.kind == Series::Kind::round && !is_as_drawn(fixture.number, results.seats))
      mismatch(Message{"verify.seating", {{"fixture", fixture.number}}});
    const games::Game& game = game_of(database_, series_);
    const auto [legs, is_new] = legs_by_seats_.try_emplace(results.seats.size());
    if (is_new) legs->second = game.table(game.settings_for(series_.settings, results.seats.size())).legs;
    if (std::ssize(results.legs) != legs->second)
      mismatch(Message{"verify.legs",
                       {{"fixture", fixture.number}, {"found", std::ssize(results.legs)}, {"legs", legs->second}}});

    if (const SeatSet counted = seats_that_count(series_, fixture); counted.any()) {
      for (const EntrantTotals& each : rating::totals_of(results, counted, rating::TableSize::larger).entrants)
        rating::add(sums_[each.row.entrant], each.row);
    }
  }

  void check_count(std::int64_t found) {
    const bool has_ended = series_.status == Series::Status::finished && !stages_.empty();
    const std::int64_t expected = has_ended ? stages_.back().last_fixture - series_.set_aside : series_.played;
    if (found == expected && found == series_.played) return;
    Message count{"verify.count", {{"expected", expected}, {"found", found}}};
    if (has_ended && found < expected) {
      std::int64_t missing = 1;
      for (const std::int64_t number : store::numbers_taken(database_, series_.id, 1, stages_.back().last_fixture))
        missing += number == missing ? 1 : 0;
      count = Message{"verify.fixture_missing", {{"fixture", missing}, {"count", count}}};
    }
    mismatch(count);
  }

  // Returns whether the bracket could be read.
  bool check_bracket() {
    try {
      if (const auto stage = cup_of(database_, series_).wrong_stage)
        mismatch(Message{"verify.bracket", {{"stage", *stage}}});
      return true;
    } catch (const DamagedData&) {
      mismatch(Message{"verify.draw"});
      return false;
    }
  }

  void check_table() {
    for (const store::RoundEntry& entry : store::entries(database_, series_.id))
      sums_[entry.entrant].points += static_cast<Points>(entry.bye_points.value_or(0));
    const auto figures = [](const Standing& row) {
      return std::tie(row.matches, row.wins, row.draws, row.losses, row.points, row.difference, row.faults);
    };
    for (const Standing& row : standings(database_, league_.id, series_.id)) {
      if (figures(sums_[row.entrant]) != figures(row)) return mismatch(Message{"verify.row", {{"name", row.name}}});
    }
  }

  Database& database_;
  const StartJudge& start_judge_;
  const League& league_;
  const Series& series_;
  Verification& verified_;
  std::vector<Stage> stages_;
  std::map<std::size_t, int> legs_by_seats_;
  std::map<EntrantId, Standing> sums_;
};

}  // namespace

Verification verify_match(Database& database, const StartJudge& start_judge, const StoredMatch& stored) {
  Verification verified;
  const Series series = store::series(database, stored.listed.series);
  check_secret(store::league(database, series.league), series, verified);
  check_match(database, start_judge, series, stored, verified);
  return verified;
}

Verification verify_all(Database& database, const StartJudge& start_judge,
                        const std::function<void(std::int64_t, std::int64_t)>& progress) {
  const Transaction snapshot(database, Transaction::For::reading);
  std::vector<std::pair<League, Series>> all;
  std::int64_t total = 0;
  for (const League& league : store::leagues(database)) {
    for (const auto kind : {Series::Kind::round, Series::Kind::ladder, Series::Kind::practice}) {
      for (const Series& series : store::series_of(database, league.id, kind)) {
        total += series.played * game_of(database, series).table(series.settings).legs;
        all.emplace_back(league, series);
      }
    }
  }
  Verification verified;
  for (const auto& [league, series] : all)
    SeriesCheck(database, start_judge, league, series, verified).run([&] {
      progress(verified.matches + verified.pruned, total);
    });
  return verified;
}

}  // namespace liga::league
