#include <gmock/gmock.h>

#include "league/site.hpp"
#include "liga/league/accounts/accounts.hpp"
#include "liga/league/insights/insights.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/standings/rater.hpp"
#include "liga/store/insights.hpp"
#include "liga/store/matches.hpp"

namespace liga::league {
namespace {

class Insight : public Site {
 protected:
  rating::Rating rating_of(const std::string& name) {
    return rated_table(database, {league}).ratings->of(entrant_named(database, league, name).id);
  }

  ComparisonId compare(SubmissionId newer, SubmissionId older) {
    return start_comparison(database, ala, league_by_id(database, league), newer, older);
  }

  Comparison ended(ComparisonId id) {
    run();
    return store::find_comparison(database, id).value_or(Comparison());
  }

  Account ala = insert_account(database, {.name = "ala"}, AccountCreator::organiser);
};

TEST_F(Insight, ANewVersionIsRatedOnItsOwnGames) {
  enter("ala", 0);
  enter("ola", 1);
  play_round({.repeat = 20});
  EXPECT_LT(rating_of("ala").elo, 0);

  // Until it has played, the table is of the old one.
  enter("ala", 2);
  EXPECT_LT(rating_of("ala").elo, 0);
  play_round({.repeat = 2});
  EXPECT_EQ(table(), "ola:80 ala:8");
  EXPECT_GT(rating_of("ala").elo, rating_of("ola").elo);
  EXPECT_TRUE(rebuild_tables(database));
}

TEST_F(Insight, TheDaemonsRatingsAreTheCommandLines) {
  enter("ala", 0);
  enter("ola", 1);
  Rater rater(DataDirectory::database_in(data.path()), test::catalogue());
  for (int round = 0; round < 2; ++round) {
    play_round();
    EXPECT_EQ(rater.table(database, {league}).ratings->of(entrant_named(database, league, "ala").id).elo,
              rating_of("ala").elo);
  }
}

TEST_F(Insight, AComparisonWaitsForTheLeagueAndStoresNoMatch) {
  const SubmissionId weak = enter("ala", 0);
  const SubmissionId strong = enter("ala", 1);
  enter("ola", 2);
  const ComparisonId id = compare(strong, weak);
  EXPECT_THROW(compare(weak, strong), QuotaExceeded);
  start_round(database, league, {.repeat = 3});
  const Comparison comparison = ended(id);
  EXPECT_EQ(comparison.status, Comparison::Status::stronger);
  EXPECT_EQ(comparison.results, std::string(comparison.results.size(), '4'));
  EXPECT_EQ(player.history.size(), 3 + comparison.results.size());
  for (int fixture = 0; fixture < 3; ++fixture)
    EXPECT_NE(player.history[fixture].bots[0].name, player.history[fixture].bots[1].name);
  EXPECT_EQ(store::list_matches(database, {.league = league}).size(), 6);
  EXPECT_EQ(ended(compare(weak, strong)).status, Comparison::Status::not_stronger);
}

TEST_F(Insight, AComparisonGoesOnAfterItsEntrantIsMerged) {
  const SubmissionId weak = enter("ala", 0);
  const ComparisonId id = compare(enter("ala", 1), weak);
  daemon::WorkLoop loop(data, player, resources(), {});
  while (player.history.empty()) loop.step();
  Database other(database.file(), test::catalogue());
  merge_entrants(other, entrant_named(other, league, "ala").id,
                 store::add_entrant(other, {.league = league, .name = "ola"}));
  while (loop.step()) ASSERT_EQ(loop.activity().trouble, "");
  EXPECT_EQ(ended(id).status, Comparison::Status::stronger);
}

TEST_F(Insight, AComparisonPlaysAVoidFixtureAgain) {
  const SubmissionId weak = enter("ala", 0);
  player.spoils = [&](const Fixture&) { return player.history.size() == 1; };
  EXPECT_EQ(ended(compare(enter("ala", 1), weak)).status, Comparison::Status::stronger);
  EXPECT_EQ(player.history.at(1).key, player.history.at(0).key);
}

TEST_F(Insight, AnArchivedLeagueStartsNoComparison) {
  const SubmissionId weak = enter("ala", 0);
  const SubmissionId strong = enter("ala", 1);
  set_archived(database, league, true);
  EXPECT_THAT([&] { compare(strong, weak); }, testing::ThrowsMessage<Refusal>(testing::HasSubstr("archived")));
}

TEST_F(Insight, ComparisonsAreOfOnesOwnAndWithinAQuota) {
  set({"daily_comparisons=1"});
  const SubmissionId first = enter("ala", 0);
  const SubmissionId second = enter("ala", 1);
  EXPECT_THROW(compare(first, enter("ola", 2)), Forbidden);
  EXPECT_THROW(compare(first, first), UsageError);
  const ComparisonId id = compare(second, first);
  EXPECT_EQ(comparison_for(database, insert_account(database, {.name = "eve"}, AccountCreator::organiser), id),
            std::nullopt);
  player.spoils = [](const Fixture&) { return true; };
  EXPECT_EQ(ended(id).status, Comparison::Status::stopped);
  EXPECT_THAT([&] { compare(second, first); },
              testing::ThrowsMessage<QuotaExceeded>(testing::HasSubstr("1 comparison a day")));
}

}  // namespace
}  // namespace liga::league
