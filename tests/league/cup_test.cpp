#include <nlohmann/json.hpp>

#include <set>

#include "league/site.hpp"
#include "liga/league/rounds/round_lifecycle.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "liga/league/standings/cups.hpp"

namespace liga::league {
namespace {

class Cups : public Site {
 protected:
  void enter_field(const std::vector<int>& boldness) {
    for (std::size_t i = 0; i < boldness.size(); ++i) enter(std::string(1, static_cast<char>('a' + i)), boldness[i]);
  }
  std::string order_in(const Series& round) {
    std::string names;
    for (const Standing& row : standings(database, league, round.id)) names += row.name;
    return names;
  }
  std::vector<Message> mismatches() {
    return verify_all(database, {}, [](std::int64_t, std::int64_t) {}).mismatches;
  }
};

TEST_F(Cups, TheSeasonSeedsTheTopAndTheTableRanksByHowFarEachCame) {
  enter_field({1, 2, 3, 4, 5, 6, 7});
  play_round();
  enter("c", 9);
  const Series cup = play_round({.cup = CupChoice{.top = 5}});
  EXPECT_EQ(std::pair(cup.status, cup.played), std::pair(Series::Status::finished, std::int64_t{4}));
  EXPECT_EQ(order_in(cup), "cfged");
  EXPECT_EQ(json_of(cup_of(database, cup)).at("champion"), "c");
  EXPECT_EQ(json_of(cup_of(database, cup, 2)).at("champion"), nullptr);
  EXPECT_TRUE(byes_in(database, cup.id).empty());
  EXPECT_TRUE(mismatches().empty());
  EXPECT_TRUE(rebuild_tables(database));
}

TEST_F(Cups, ALevelTieIsPlayedAgainUpToTheLimitAndThenTheBetterSeedGoesOn) {
  enter_field({1, 2, 3, 4});
  play_round();
  enter_field({4, 2, 3, 4});
  set({"cup_replays=2"});
  const Series cup = play_round({.cup = CupChoice{}});
  const Json first = json_of(cup_of(database, cup)).at("ties").at(0);
  EXPECT_EQ(std::tuple(first.at("winner"), first.at("replays"), first.at("decided_by")), std::tuple("d", 2, "seeding"));
  EXPECT_EQ(cup.played, 5);
  EXPECT_EQ(order_in(cup), "dcba");
  EXPECT_EQ(table(), "d:20 c:12 b:4 a:0") << "the season has 4 for each tie won, however long it took";

  change_status("d", Entrant::Status::disqualified);
  const Json later = json_of(cup_of(database, cup));
  EXPECT_EQ(std::pair(later.at("ties").at(0), later.at("champion")), std::pair(first, Json("c")));
  EXPECT_TRUE(mismatches().empty());
}

TEST_F(Cups, ADoubleCupGivesTheSecondBestAWayBack) {
  enter_field({4, 1, 2, 3});
  const Series cup = play_round({.cup = CupChoice{true}});
  EXPECT_EQ(order_in(cup), "adcb");
  EXPECT_EQ(std::pair(cup.played, cup.planned), std::pair(std::int64_t{6}, std::int64_t{6}));
  EXPECT_TRUE(mismatches().empty());
}

TEST_F(Cups, ADisqualificationLosesTheNextTieAndLeavesEarlierOnesAlone) {
  enter_field({4, 3, 2, 1});
  play_round();
  player.spoils = [](const Fixture& fixture) { return fixture.number == 3; };
  const Series cup = play_round({.cup = CupChoice{}});
  ASSERT_TRUE(cup.is_incomplete());
  player.spoils = nullptr;
  change_status("a", Entrant::Status::disqualified);
  retry_set_aside(database, cup.id);
  run();
  EXPECT_EQ(order_in(cup), "bcd");
  EXPECT_TRUE(mismatches().empty());
  change_status("a", Entrant::Status::active);
  EXPECT_EQ(order_in(cup), "bacd");
  EXPECT_TRUE(mismatches().empty());
}

TEST_F(Cups, OneWaitsForTheEarlierRoundsThatSeedIt) {
  enter_field({1, 2, 3, 4});
  start_round(database, league, {});
  const SeriesId friendly = start_round(database, league, {.friendly = true}).id;
  EXPECT_EQ(order_in(play_round({.cup = CupChoice{.top = 2}})), "dc");
  EXPECT_EQ(store::series(database, friendly).played, 0);

  const SeriesId cancelled = start_round(database, league, {}).id;
  const Series cup = start_round(database, league, {.cup = CupChoice{.top = 2}});
  EXPECT_EQ(cup.status, Series::Status::waiting);
  cancel_round(database, cancelled);
  run();
  EXPECT_EQ(order_in(cup), "dc");
}

TEST_F(Cups, ALaterRoundDoesNotSeedOneThatWaited) {
  enter_field({1, 2, 3, 4});
  const SeriesId first = start_round(database, league, {}).id;
  const Series cup = start_round(database, league, {.cup = CupChoice{.top = 2}});
  EXPECT_EQ(awaited_round(database, cup), 1);
  enter_field({8, 7, 6, 5});
  play_round({.repeat = 3});
  run();
  EXPECT_EQ(std::pair(order_in(store::series(database, first)), order_in(cup)),
            std::pair(std::string("dcba"), std::string("dc")));
}

TEST_F(Cups, ALotSeedsThoseWithNoResults) {
  enter_field({1, 2, 3, 4});
  std::set<char> entered;
  for (const char* seed : {"a", "b", "c", "d", "e", "f", "g", "h"}) {
    for (const char name : order_in(play_round({.seed = seed, .friendly = true, .cup = CupChoice{.top = 2}})))
      entered.insert(name);
  }
  EXPECT_EQ(entered.size(), 4);
}

TEST_F(Cups, ATieIsWorthItsOwnMatchesAndNothingIfItIsFriendly) {
  league = create_league(database, "poker", test::catalogue().named("holdem"), {"deals=3", "ladder_repeat=0"}).id;
  enter_field({1, 2});
  const Series friendly = play_round({.friendly = true, .cup = CupChoice{}});
  for (const auto& [entrant, points] : table_of(database, {league, friendly.id}).season_points) EXPECT_EQ(points, 0);
  play_round({.cup = CupChoice{}});
  EXPECT_EQ(table(), "b:16 a:0") << "two matches of two seats, at 8 points for a win";
}

TEST_F(Cups, OneIsScheduledBesideARoundAndPlaysAnyGame) {
  league = create_league(database, "poker", test::catalogue().named("holdem"), {"deals=3", "ladder_repeat=0"}).id;
  enter_field({1, 3, 2});
  const Time now = time_now();
  add_schedule(database, league_by_id(database, league), {.at = "in 1h", .cup = CupChoice{.top = 3}}, now);
  add_schedule(database, league_by_id(database, league), {.at = "in 1h"}, now);
  start_due_rounds(database, now + std::chrono::hours(2));
  run();
  ASSERT_EQ(rounds_of(database, league).size(), 2);
  EXPECT_EQ(order_in(chosen_cup(database, league, std::nullopt).value()), "bca") << "the round seeded it";
  EXPECT_THROW(chosen_cup(database, league, 1), UsageError);
  EXPECT_THROW(start_round(database, league, {.cup = CupChoice{.top = 1}}), UsageError);
}

}  // namespace
}  // namespace liga::league
