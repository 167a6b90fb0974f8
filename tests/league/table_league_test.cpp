// Leagues of a game with more than two seats.

#include <gmock/gmock.h>

#include <set>

#include "liga/league/leagues/database.hpp"
#include "liga/league/standings/ratings.hpp"
#include "liga/store/stages.hpp"
#include "site.hpp"
#include "support/games.hpp"

namespace liga::league {
namespace {

using testing::Each;
using testing::Pair;

class TableLeague : public Site {
 protected:
  TableLeague() {
    league = create_league(database, "poker", test::catalogue().named("holdem"), {"deals=1", "ladder_repeat=0"}).id;
  }

  void enter_many(int count) {
    for (int number = 1; number <= count; ++number) enter("bot" + std::to_string(number), number);
  }

  // How often each program has been seated.
  [[nodiscard]] std::map<std::string, int> seatings() const {
    std::map<std::string, int> counts;
    for (const Fixture& fixture : player.history) {
      for (const auto& bot : fixture.bots) ++counts[bot.program.hex()];
    }
    return counts;
  }
};

TEST_F(TableLeague, MoreEntrantsThanSeatsAllPlayEquallyOften) {
  set({"seats=4"});
  enter_many(7);
  play_round();
  EXPECT_EQ(seatings().size(), 7);
  EXPECT_THAT(seatings(), Each(Pair(testing::_, player.history.size() * 4 / 7)));
}

TEST_F(TableLeague, FewerSitAtAShortTableAndTiesSharePoints) {
  enter("ala", 1);
  enter("ola", 0);
  enter("ula", 0);
  play_round();
  ASSERT_EQ(player.history.size(), 1);
  EXPECT_EQ(player.history[0].bots.size(), 3);
  // Those who fold lose a blind in two legs, and are level in the one in which ala has the big blind.
  EXPECT_THAT(table(), testing::StartsWith("ala:24 "));
  EXPECT_EQ(standings(database, league, std::nullopt)[1].points + standings(database, league, std::nullopt)[2].points,
            3 * (4.5 + 1));
}

TEST_F(TableLeague, TheTopHalfOfEachGroupGoesOnToAFinalTable) {
  set({"seats=4", "pairing=groups", "repeat=2"});
  enter_many(16);
  const Series round = play_round();
  EXPECT_EQ(player.history.size(), 2 * (4 + 2 + 1));
  std::multiset<int> counts;
  for (const auto& entry : seatings()) counts.insert(entry.second);
  EXPECT_THAT((std::array{counts.count(2), counts.count(4), counts.count(6)}), testing::ElementsAre(8, 4, 4));
  const std::vector<Standing> rows = standings(database, league, round.id);
  EXPECT_EQ(rows[0].name, "bot16");
  for (std::size_t i = 0; i < rows.size(); ++i) EXPECT_EQ(rows[i].matches, 4 * (i < 4 ? 6 : i < 8 ? 4 : 2)) << i;
}

TEST_F(TableLeague, TheOthersMoveUpWhenOneIsDisqualified) {
  set({"seats=4"});
  enter_many(4);
  play_round();
  const std::vector<Standing> before = standings(database, league);
  change_status("bot4", Entrant::Status::disqualified);
  const std::vector<Standing> after = standings(database, league);
  ASSERT_EQ(after.size(), 3);
  EXPECT_THAT(after, Each(testing::Field(&Standing::matches, 4)));
  const auto sum = [](const std::vector<Standing>& rows) { return rows[0].points + rows[1].points + rows[2].points; };
  EXPECT_GT(sum(after), sum({before.begin() + 1, before.end()}));
}

TEST_F(TableLeague, NobodyGoesOnFromAStageThatLacksAResult) {
  set({"seats=4", "pairing=groups", "repeat=1"});
  enter_many(8);
  player.spoils = [](const Fixture& fixture) { return fixture.number == 1; };
  const Series round = play_round();
  EXPECT_EQ(store::stages(database, round.id).size(), 1);
  player.spoils = {};
  retry_set_aside(database, round.id);
  run();
  EXPECT_EQ(store::stages(database, round.id).size(), 2);
  EXPECT_EQ(standings(database, league).at(0).name, "bot8");
}

TEST_F(TableLeague, TheDisqualifiedDoNotGoOn) {
  set({"seats=4", "pairing=groups", "repeat=1"});
  enter_many(8);
  const SeriesId round = start_round(database, league, {}).id;
  change_status("bot8", Entrant::Status::disqualified);
  run();
  const std::vector<SeatedEntrant> finalists = store::stages(database, round).at(1).tables.at(0);
  EXPECT_EQ(finalists.size(), 4);
  EXPECT_EQ(std::ranges::count(finalists, entrant_named(database, league, "bot8").id, &SeatedEntrant::entrant), 0);
}

TEST_F(TableLeague, AFigureBetweenTwoIsTheirsAlone) {
  enter_many(3);
  play_round();
  const auto id = [&](const char* name) { return entrant_named(database, league, name).id; };
  const RankedTable season = table_of(database, {league});
  EXPECT_EQ(taken_from_each(database, season, id("bot3")).at(id("bot1")).points, 3);
  EXPECT_EQ(taken_from_each(database, season, id("bot1")).at(id("bot3")).points, 0);
  EXPECT_EQ(taken_from_each(database, season, id("bot1")).at(id("bot2")).points +
                given_to_each(database, season, id("bot1")).at(id("bot2")),
            3);
}

TEST_F(TableLeague, NobodysJoiningOrLeavingTakesResultsOffTheLadder) {
  set({"seats=3", "ladder_repeat=2"});
  enter_many(5);
  run();
  const SeriesId id = present_series(database, league, Series::Kind::ladder).id;
  const auto matches = [&] {
    std::map<std::string, std::int64_t> counts;
    for (const Standing& row : standings(database, league, id)) counts[row.name] = row.matches;
    return counts;
  };
  std::map<std::string, std::int64_t> before = matches();
  EXPECT_THAT(before, Each(testing::Pair(testing::_, testing::Ge(3 * 4))));
  enter("new", 9);
  before["new"] = 0;
  EXPECT_EQ(matches(), before);
  run();
  EXPECT_EQ(rated_table(database, {league, id}).rows[0].name, "new");

  before = matches();
  change_status("bot1", Entrant::Status::withdrawn);
  before.erase("bot1");
  EXPECT_EQ(matches(), before);
  const std::size_t played = player.history.size();
  enter("new", 9);
  run();
  EXPECT_EQ(player.history.size(), played);
  enter("new", 8);
  for (const auto& [name, count] : matches()) EXPECT_EQ(count == 0, name == "new") << "the others keep their results";
  run();
  EXPECT_GE(matches().at("new"), 3 * 4);
}

}  // namespace
}  // namespace liga::league
