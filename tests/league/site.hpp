#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <thread>

#include "liga/daemon/running.hpp"
#include "liga/league/entrants/entrant_changes.hpp"
#include "liga/league/ladder/current_program.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/setup/league_changes.hpp"
#include "liga/league/standings/standings.hpp"
#include "liga/league/submissions/submissions.hpp"
#include "liga/store/blobs.hpp"
#include "liga/store/submissions.hpp"
#include "support/games.hpp"
#include "support/play.hpp"

namespace liga::league {

// Plays one fixture each time it is asked, without processes. A program is a number: how far above the stake it bids,
// so the larger one wins every deal blind. In poker all but the largest fold.
class Pretender final : public FixturePlayer {
 public:
  explicit Pretender(const referee::ProgramCache& programs) : programs_(programs) {}

  [[nodiscard]] std::size_t slots() const override { return 1; }
  void start(Fixture fixture) override { waiting_.push_back(std::move(fixture)); }
  std::vector<EndedFixture> collect(std::chrono::milliseconds patience) override {
    if (waiting_.empty()) {
      std::this_thread::sleep_for(patience);
      return {};
    }
    const Fixture fixture = waiting_.front();
    waiting_.pop_front();
    history.push_back(fixture);
    if (spoils && spoils(fixture)) return {{fixture, VoidReason{"the host hiccuped"}}};
    FixtureRecord record;
    const int legs = test::catalogue().of(fixture.game).table(fixture.rules).legs;
    for (int leg = 1; leg <= legs; ++leg) record.push_back(play(fixture, leg));
    return {{fixture, record}};
  }

  std::function<bool(const Fixture&)> spoils;
  std::vector<Fixture> history;

 private:
  [[nodiscard]] Match play(const Fixture& fixture, int leg) const {
    const auto strategy = [&](std::size_t seat, const std::string& input) {
      const int boldness = std::stoi(programs_.get(fixture.bots[seat].program).value().entry);
      if (fixture.game.name == "blef") return std::to_string(test::last_numbers(input)[3] + boldness) + " 0";
      if (input.empty()) return fmt::format("reg: {} bot", 1111 * (seat + 1));
      const auto bolder = [&](const auto& bot) {
        return std::stoi(programs_.get(bot.program).value().entry) > boldness;
      };
      return std::string(std::ranges::any_of(fixture.bots, bolder) ? "fold" : "call");
    };
    Match match = test::play(test::catalogue().of(fixture.game), fixture.rules, fixture.key, KeyedShuffler(fixture.key),
                             leg, strategy)
                      .match;
    match.result.fixture = fixture.number;
    return match;
  }

  const referee::ProgramCache& programs_;
  std::deque<Fixture> waiting_;
};

// A data directory on disk, with one league of very short matches.
class Site : public testing::Test {
 protected:
  Site() { set({"deals=2", "repeat=1", "ladder_repeat=0"}); }

  void set(const std::vector<std::string>& assignments) { change_league(database, league, assignments); }

  // Submits and admits it.
  SubmissionId enter(const std::string& name, int boldness) {
    store::Transaction transaction(database);
    const store::Blob program(Program{"c", "static", std::to_string(boldness)}.pack());
    store::put_blob(database, program);
    Submission submission = store::submission(database, submit(database, league, name, {"bot.c", "source"}, {}));
    submission.status = Submission::Status::admitted;
    submission.program = program.digest;
    store::update_submission(database, submission);
    make_current(database, submission.id);
    transaction.commit();
    return submission.id;
  }

  referee::PlayResources resources() { return {test::catalogue(), programs, sandbox::Protection::off}; }
  void run() {
    daemon::run_until_done(data, player, resources(), {}, [] {});
  }
  Series play_round(const RoundOptions& options = {}) {
    const SeriesId id = start_round(database, league, options).id;
    daemon::run_until_done(data, player, resources(), {.round = id}, [] {});
    return store::series(database, id);
  }

  // "ala:4 ola:0", in order of rank.
  std::string table(std::optional<SeriesId> series = std::nullopt) {
    std::string text;
    for (const Standing& row : standings(database, league, series))
      text += (text.empty() ? "" : " ") + row.name + ":" + fmt::to_string(row.points);
    return text;
  }
  std::string ladder() { return table(present_series(database, league, Series::Kind::ladder).id); }
  void change_status(const std::string& name, Entrant::Status status) {
    set_status(database, entrant_named(database, league, name).id, status);
  }

  TemporaryFolder folder;
  referee::ProgramCache programs{folder.path() / "cache"};
  Pretender player{programs};
  DataDirectory data{folder.path() / "data", test::catalogue(), DataDirectory::For::writing};
  Database& database = data.database();
  LeagueId league = choose_league(database, std::nullopt).id;
};

}  // namespace liga::league
