#include <algorithm>
#include <map>
#include <set>

#include "league/site.hpp"
#include "liga/daemon/work_loop.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/rounds/troubles.hpp"
#include "liga/league/setup/league_changes.hpp"
#include "liga/league/standings/standings.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/stages.hpp"
#include "support/games.hpp"

namespace liga::league {
namespace {

class Round : public Site {
 protected:
  Round() {
    enter("ala", 3);
    enter("ola", 2);
    enter("ula", 1);
  }
};

TEST_F(Round, PlaysEveryPairAndPublishesItsSecretOnlyAtTheEnd) {
  const Series started = start_round(database, league, {.repeat = 2});
  EXPECT_FALSE(published_secret(started));
  run();
  const Series round = store::series(database, started.id);
  EXPECT_EQ(round.played, 6);
  EXPECT_EQ(published_secret(round).value().commitment(), started.commitment);
  EXPECT_EQ(table(round.id), "ala:16 ola:8 ula:0");
  EXPECT_EQ(verify_all(database, {}, [](auto, auto) {}).mismatches, std::vector<Message>());
  EXPECT_TRUE(rebuild_tables(database));
}

TEST_F(Round, FreezesItsSubmissionsAndItsRules) {
  const SeriesId round = start_round(database, league, {}).id;
  enter("ula", 9);
  enter("late", 9);
  set({"win_points=10"});
  run();
  EXPECT_EQ(table(round), "ala:8 ola:4 ula:0");
  EXPECT_EQ(table(), "ala:8 ola:4 late:0 ula:0");
}

TEST_F(Round, TwoThatStartAtOnceWithNoSeedHaveDifferentSecrets) { EXPECT_NE(play_round().secret, play_round().secret); }

TEST_F(Round, ASeedIsUsedOnce) {
  EXPECT_TRUE(play_round({.seed = "x"}).has_chosen_secret);
  EXPECT_THROW(play_round({.seed = "x"}), Refusal);
  EXPECT_EQ(rounds_of(database, league).size(), 1U);
}

TEST_F(Round, TheSeasonAddsUpTheRoundsThatCount) {
  play_round({.repeat = 3});
  enter("ula", 9);
  play_round();
  play_round({.friendly = true});
  annul_round(database, play_round().id);
  cancel_round(database, start_round(database, league, {}).id);
  EXPECT_EQ(table(), "ala:28 ola:12 ula:8");
  set({"season=last:1"});
  EXPECT_EQ(table(), "ula:8 ala:4 ola:0");
  set({"season=best 1"});
  EXPECT_EQ(table(), "ala:24 ola:12 ula:8");
}

TEST_F(Round, WithdrawalKeepsResultsAndDisqualificationRemovesThem) {
  play_round();
  change_status("ula", Entrant::Status::withdrawn);
  EXPECT_EQ(play_round().played, 1);
  EXPECT_EQ(table(), "ala:12 ola:4 ula:0");
  change_status("ula", Entrant::Status::disqualified);
  EXPECT_EQ(table(), "ala:8 ola:0");
  EXPECT_EQ(verify_all(database, {}, [](auto, auto) {}).mismatches, std::vector<Message>());
  change_status("ula", Entrant::Status::active);
  EXPECT_EQ(table(), "ala:12 ola:4 ula:0");
}

TEST_F(Round, AVoidIsPlayedAgainWithTheSameKey) {
  player.spoils = [&](const Fixture&) { return player.history.size() == 1; };
  EXPECT_EQ(table(play_round().id), "ala:8 ola:4 ula:0");
  EXPECT_EQ(player.history[0].key, player.history[1].key);
}

TEST_F(Round, AfterThreeVoidsAFixtureIsSetAsideUntilItIsRetried) {
  player.spoils = [](const Fixture& fixture) { return fixture.number == 1; };
  const Series round = play_round();
  EXPECT_EQ(round.status, Series::Status::finished);
  EXPECT_EQ(std::ranges::count(player.history, 1, &Fixture::number), 3);
  EXPECT_EQ(store::fixtures_set_aside(database, league).at(0).reason, "the host hiccuped");
  EXPECT_EQ(table(round.id), "ala:4 ola:4 ula:0");
  EXPECT_EQ(table(), "ala:0 ola:0 ula:0");
  EXPECT_EQ(notices_of(table_of(database, {league})).at(0).code, "standings.left_out");
  accept_incomplete_round(database, round.id);
  EXPECT_EQ(table(), "ala:4 ola:4 ula:0");
  EXPECT_EQ(notices_of(table_of(database, {league})).at(0).code, "standings.counts_incomplete");
  player.spoils = {};
  EXPECT_EQ(retry_set_aside(database, round.id), 1);
  run();
  EXPECT_EQ(table(), "ala:8 ola:4 ula:0");
}

TEST_F(Round, AnyNumberOfRestartsPlaysEachFixtureOnce) {
  const SeriesId round = start_round(database, league, {.repeat = 10}).id;
  while (store::series(database, round).open()) {
    daemon::WorkLoop worker(data, player, resources(), {});
    for (int step = 0; step < 4; ++step) worker.step();
    player.collect({});
  }
  EXPECT_EQ(table(), "ala:80 ola:40 ula:0");
}

TEST_F(Round, NothingIsStoredOnceItIsCancelledOrStartedWhilePaused) {
  const SeriesId round = start_round(database, league, {}).id;
  set_paused(database, true);
  run();
  EXPECT_TRUE(player.history.empty());
  set_paused(database, false);
  player.spoils = [&](const Fixture&) {
    if (player.history.size() == 1) cancel_round(database, round);
    return false;
  };
  run();
  EXPECT_EQ(store::series(database, round).played, 0);
}

TEST_F(Round, ARestoredRoundCountsAgainAndPlaysWhatIsLeft) {
  const SeriesId finished = play_round().id;
  annul_round(database, finished);
  const SeriesId stopped = start_round(database, league, {}).id;
  cancel_round(database, stopped);
  EXPECT_EQ(table(), "ala:0 ola:0 ula:0");
  for (int click = 0; click < 2; ++click) restore_round(database, finished);
  EXPECT_EQ(table(), "ala:8 ola:4 ula:0");
  restore_round(database, stopped);
  EXPECT_FALSE(published_secret(store::series(database, stopped)));
  run();
  EXPECT_EQ(table(), "ala:16 ola:8 ula:0");
}

TEST_F(Round, ALeagueWhoseFixturesFailHoldsUpNoOther) {
  start_round(database, league, {.repeat = 10});
  league = create_league(database, "other", test::catalogue().named("blef"), {"deals=2", "ladder_repeat=0"}).id;
  enter("one", 1);
  enter("two", 2);
  const SeriesId sound = start_round(database, league, {.repeat = 50}).id;
  player.spoils = [](const Fixture& fixture) { return fixture.bots[0].name != "one"; };
  // The order shows it, whatever the host's speed: the first void is followed at once by the other league's fixture.
  daemon::WorkLoop worker(data, player, resources(), {});
  while (player.history.size() < 2) worker.step();
  EXPECT_EQ(player.history[0].bots[0].name, "ala");
  EXPECT_EQ(player.history[1].bots[0].name, "one");
  while (store::series(database, sound).open()) worker.step();
  EXPECT_EQ(table(), "two:200 one:0");
}

TEST_F(Round, TenMillionFixturesAreQueuedAsOneRow) {
  start_round(database, league, {.repeat = 3'400'000});
  EXPECT_EQ(backlog(database).fixtures, 10'200'000);
  EXPECT_LT(fs::file_size(DataDirectory::database_in(data.path())), kMiB);
}

TEST_F(Round, NineInFiveSwissRoundsHaveNoRematchAndNoSecondBye) {
  for (int i = 4; i <= 9; ++i) enter("bot" + std::to_string(i), i);
  set({"pairing=swiss"});
  std::set<EntrantId> byes;
  for (int round = 0; round < 5; ++round) {
    const SeriesId id = play_round().id;
    const EntrantId bye = store::stages(database, id).at(0).byes.at(0).entrant;
    const std::vector<Standing> rows = standings(database, league, id);
    EXPECT_EQ(std::ranges::find(rows, bye, &Standing::entrant)->points, 4);
    byes.insert(bye);
  }
  std::set<std::set<std::string>> pairs;
  for (const Fixture& fixture : player.history) pairs.insert(std::set{fixture.bots[0].name, fixture.bots[1].name});
  EXPECT_EQ(pairs.size(), 20U);
  EXPECT_EQ(byes.size(), 5U);
  EXPECT_TRUE(table().starts_with("bot9:20 "));
}

}  // namespace
}  // namespace liga::league
