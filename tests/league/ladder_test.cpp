#include <algorithm>
#include <set>

#include "league/site.hpp"
#include "liga/daemon/work_loop.hpp"
#include "liga/league/ladder/practice.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/standings/ratings.hpp"
#include "liga/store/submissions.hpp"
#include "support/games.hpp"

namespace liga::league {
namespace {

class Ladder : public Site {
 protected:
  Ladder() {
    set({"ladder_repeat=1"});
    enter("ala", 3);
    enter("ola", 2);
    first_of_ula = enter("ula", 1);
  }

  SubmissionId first_of_ula{};
};

TEST_F(Ladder, CountsOnlyCurrentProgramsAndNeverTheSeason) {
  run();
  EXPECT_EQ(ladder(), "ala:8 ola:4 ula:0");
  enter("ula", 9);
  EXPECT_EQ(ladder(), "ala:4 ula:0 ola:0");
  run();
  EXPECT_EQ(ladder(), "ula:8 ala:4 ola:0");
  EXPECT_EQ(table(), "ala:0 ola:0 ula:0");
}

TEST_F(Ladder, SubmissionsArePagedNewestFirst) {
  const std::vector<Submission> page = newest_submissions(database, league, std::nullopt, SubmissionId{1000}, 2);
  ASSERT_EQ(page.size(), 2U);
  EXPECT_EQ(page[0].id, first_of_ula);
  EXPECT_LT(page[1].id, first_of_ula);
}

TEST_F(Ladder, TheSameProgramKeepsItsResults) {
  run();
  enter("ula", 9);
  run();
  const std::size_t played = player.history.size();
  enter("ula", 1);
  enter("ala", 3);
  run();
  EXPECT_EQ(player.history.size(), played);
  EXPECT_EQ(ladder(), "ala:8 ola:4 ula:0");
}

TEST_F(Ladder, ASupersededProgramsFixturesAreDropped) {
  for (int version = 4; version < 10; ++version) enter("ula", version);
  EXPECT_EQ(backlog(database).fixtures, 3);
}

TEST_F(Ladder, AnUploadDuringAFixtureIsNotCreditedWithIt) {
  player.spoils = [&](const Fixture& fixture) {
    if (fixture.bots[0].name == "ula" &&
        store::submissions_of(database, entrant_named(database, league, "ula").id).size() == 1)
      enter("ula", 9);
    return false;
  };
  run();
  run();
  EXPECT_EQ(ladder(), "ula:8 ala:4 ola:0");
  EXPECT_EQ(backlog(database).fixtures, 0);
}

TEST_F(Ladder, NewRulesRestartItAndOtherSettingsDoNot) {
  run();
  set({"season=best:2"});
  EXPECT_EQ(ladder(), "ala:8 ola:4 ula:0");
  set({"win_points=3"});
  EXPECT_EQ(ladder(), "ala:0 ola:0 ula:0");
  run();
  EXPECT_EQ(ladder(), "ala:12 ola:6 ula:0");
}

TEST_F(Ladder, ALargeFieldChoosesItsFixturesRanksByRatingAndKeepsResultsWhenItShrinks) {
  set({"ladder_repeat=20", "ladder_all_pairs=9", "ladder_margin=200"});
  for (const char* name : {"ala", "ola", "ula"}) change_status(name, Entrant::Status::withdrawn);
  for (int boldness = 0; boldness < 10; ++boldness) enter("bot" + std::to_string(boldness), boldness);
  run();
  const SeriesId id = present_series(database, league, Series::Kind::ladder).id;
  const std::size_t chosen = player.history.size();
  EXPECT_LT(chosen, 45 * 20 / 2);
  RatedTable rated = rated_table(database, {league, id});
  EXPECT_EQ(rated.order, RankedTable::Order::rating);
  for (const Standing& row : rated.rows) EXPECT_EQ(row.name, "bot" + std::to_string(10 - row.rank));

  enter("bot3", 3);
  run();
  EXPECT_EQ(player.history.size(), chosen) << "the same program gains nothing";
  enter("new", 20);
  run();
  EXPECT_EQ(player.history.at(chosen).bots[0].name, "new");
  EXPECT_EQ(rated_table(database, {league, id}).rows[0].name, "new");

  rated = rated_table(database, {league, id});
  for (const char* name : {"new", "bot0"}) change_status(name, Entrant::Status::withdrawn);
  const RatedTable smaller = rated_table(database, {league, id});
  EXPECT_EQ(smaller.order, RankedTable::Order::rating);
  for (const Standing& row : smaller.rows) EXPECT_EQ(row.matches, rated.rows.at(row.rank).matches);
  run();
  for (const Standing& row : standings(database, league, id)) EXPECT_GE(row.matches, 2 * 8 * 20);
  EXPECT_TRUE(rebuild_tables(database));
}

TEST_F(Ladder, ANewcomerDoesNotWaitBehindThePairsOfAFieldThatHasGrownLarge) {
  set({"ladder_repeat=50", "ladder_all_pairs=3", "ladder_margin=1000"});
  enter("new", 4);
  run();
  EXPECT_LT(player.history.size(), 3 * 50);
  EXPECT_TRUE(ladder().starts_with("new:"));
}

TEST_F(Ladder, PracticeCountsNowhere) {
  run();
  queue_practice(database, first_of_ula, "ala");
  run();
  EXPECT_EQ(present_series(database, league, Series::Kind::practice).played, 1);
  EXPECT_EQ(ladder(), "ala:8 ola:4 ula:0");
}

TEST_F(Ladder, AnEntrantThatKeepsUploadingStarvesNobody) {
  set({"ladder_repeat=1"});
  for (int number = 0; number < 50; ++number) enter("bot" + std::to_string(number), number);
  std::set<std::string> seen;
  for (int version = 100; player.history.size() < 150; ++version) {
    enter("bot0", version);
    daemon::WorkLoop worker(data, player, resources(), {});
    for (const std::size_t before = player.history.size(); player.history.size() < before + 75;) worker.step();
  }
  std::ptrdiff_t own = 0;
  for (const Fixture& fixture : player.history) {
    for (const Bot& bot : fixture.bots) seen.insert(bot.name);
    own += std::ranges::count(fixture.bots, "bot0", &Bot::name);
  }
  EXPECT_EQ(seen.size(), 53);
  EXPECT_LT(own, 50);
}

TEST_F(Ladder, ANewcomerIsNotKeptWaitingByARoundOrABusyEntrant) {
  // The ladder is played out first, so that the loop below has charged the newcomer nothing, however slow the host is.
  run();
  player.history.clear();
  start_round(database, league, {.repeat = 10000});
  {
    store::Transaction transaction(database);
    for (int i = 0; i < 1000; ++i) queue_practice(database, first_of_ula, "ala");
    transaction.commit();
  }
  daemon::WorkLoop worker(data, player, resources(), {});
  while (player.history.size() < 30) worker.step();
  DataDirectory other(data.path(), test::catalogue(), DataDirectory::For::writing);
  queue_practice(other.database(), entrant_named(database, league, "ala").current.value(), "ala");
  // The loop looks for others' writes once 40 ms have passed.
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  player.history.clear();
  while (player.history.size() < 6) worker.step();
  EXPECT_EQ(std::ranges::count_if(player.history,
                                  [](const Fixture& fixture) { return fixture.bots[0].name == fixture.bots[1].name; }),
            1);
}

}  // namespace
}  // namespace liga::league
