#include "liga/rating/sequential.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <random>

#include "liga/core/error.hpp"
#include "support/chance.hpp"

namespace liga::rating {
namespace {

using enum SequentialTest::Scale;

// The figures are those that fastchess's tests and logs publish.

TEST(Lead, MatchesThePublishedVectors) {
  struct Vector {
    Histogram tally;
    double elo;
    double error;
    double normalized;
  };
  for (const auto& [tally, elo, error, normalized_elo] :
       std::vector<Vector>{{{34, 54, 63, 64, 75}, 55.58, 27.65, 57.94},
                           {{332, 433, 498, 333, 334}, -8.64, 10.33, -9.17},
                           {{7895, 8757, 5685, 568, 9999}, -21.04, 2.95, -19.01},
                           {{96, 111, 136}, 40.70, 30.43, 49.77},
                           {{89, 123, 76}, -15.69, 30.46, -20.76},
                           {{367, 5622, 13276, 5562, 426}, 0.40, 1.62, 0.75},
                           {{36, 340, 767, 462, 82}, 22.07, 7.16, 36.25}}) {
    const Lead lead = lead_of(tally, std::ssize(tally) / 2, 0);
    EXPECT_NEAR(lead.elo, elo, 0.006);
    EXPECT_NEAR(lead.error, error, 0.01 * error);
    EXPECT_NEAR(lead.normalized, normalized_elo, 0.006);
  }
  EXPECT_NEAR(lead_of({332, 433, 498, 333, 334}, 2, 0).chance, 0.05047, 1e-5);
}

TEST(Lead, IsFiniteForAnyTally) {
  EXPECT_NEAR(lead_of({0, 0, 0, 0, 10}, 2).elo, 381.7, 0.05);
  EXPECT_NEAR(lead_of({0, 0, 0, 0, 10}, 2).error, 272.8, 0.05);
  EXPECT_NEAR(lead_of({0, 0, 10, 0, 0}, 2).error, 60.9, 0.05);
  EXPECT_NEAR(lead_of({0, 0, 0, 0, 0}, 2).elo, 0, 1e-9);
}

TEST(Mean, HasStudentsBar) {
  RunningMean mean;
  mean.add(1);
  EXPECT_EQ(mean.error(), std::nullopt);
  for (const double value : {2, 3, 6}) mean.add(value);
  EXPECT_DOUBLE_EQ(mean.value(), 3);
  EXPECT_NEAR(mean.error().value_or(0), 3.18245 * std::sqrt(14.0 / 3 / 4), 1e-4);
}

TEST(SequentialTest, MatchesThePublishedVectors) {
  struct Vector {
    SequentialTest test;
    Histogram tally;
    double evidence;
  };
  for (const auto& [test, tally, evidence] :
       std::vector<Vector>{{{0, 2}, {365, 16618, 36229, 16974, 390}, 2.25},
                           {{-1.75, 0.25}, {127, 4883, 10712, 5150, 104}, 3.01},
                           {{0, 5}, {0, 0, 0, 0, 5550}, 111.82},
                           {{0.5, 2.5, logistic}, {223, 9863, 21279, 10037, 246}, -3.07},
                           {{0, 2, logistic}, {871, 26175, 55983, 26678, 821}, -4.98},
                           {{0, 2}, {36027, 68692, 36433}, 0.92},
                           {{0, 10}, {0, 0, 4250}, 120.56},
                           {{0.5, 2.5, logistic}, {21184, 40708, 21404}, -1.57},
                           {{-3, 1}, {367, 5622, 13276, 5562, 426}, 2.93},
                           {{0, 3}, {36, 340, 767, 462, 82}, 2.89}}) {
    EXPECT_NEAR(test.evidence(tally, std::ssize(tally) / 2), evidence, evidence > 100 ? 0.05 : 0.006);
  }
}

// Of 1,000 tests, where the chances of the bins are these in a thousand.
int accepted_as_stronger(const SequentialTest& test, const Histogram& law) {
  test::Chance chance(7);
  std::map<Histogram, std::optional<Hypothesis>> known;
  int stronger = 0;
  for (int run = 0; run < 1000; ++run) {
    Histogram tally(law.size());
    std::optional<Hypothesis> accepted;
    while (!accepted) {
      std::size_t bin = 0;
      for (std::int64_t draw = chance.below(1000); (draw -= law[bin]) >= 0;) ++bin;
      ++tally[bin];
      if (!known.contains(tally)) known[tally] = SequentialTest::accepted(test.evidence(tally, 2));
      accepted = known[tally];
    }
    stronger += accepted == Hypothesis::h1 ? 1 : 0;
  }
  return stronger;
}

TEST(SequentialTest, ErrsAboutOneTimeInTwentyEachWay) {
  const Histogram ahead = {100, 0, 660, 0, 240};
  const SequentialTest test{0, lead_of(ahead, 2, 0).normalized};
  EXPECT_NEAR(accepted_as_stronger(test, {170, 0, 660, 0, 170}), 45, 20);
  EXPECT_NEAR(accepted_as_stronger(test, ahead), 955, 20);
}

// Of 1,000 tests that are played to their end.
std::map<Conclusion, int> conclusions(const SequentialTest& test, const Histogram& law) {
  test::Chance chance(7);
  std::map<Histogram, TestState> known;
  std::map<Conclusion, int> counts;
  for (int run = 0; run < 1000; ++run) {
    Histogram tally(law.size());
    TestState finding;
    while (!finding.is_final) {
      std::size_t bin = 0;
      for (std::int64_t draw = chance.below(1000); (draw -= law[bin]) >= 0;) ++bin;
      ++tally[bin];
      if (!known.contains(tally)) known[tally] = test.state_after(tally, 2);
      finding = known[tally];
    }
    ++counts[finding.conclusion.value()];
  }
  return counts;
}

TEST(SequentialTest, TellsAWeakerBotFromALevelOne) {
  const SequentialTest test{0, lead_of({100, 0, 660, 0, 240}, 2, 0).normalized};
  EXPECT_NEAR(conclusions(test, {240, 0, 660, 0, 100})[Conclusion::weaker], 955, 20);
  std::map<Conclusion, int> level = conclusions(test, {170, 0, 660, 0, 170});
  EXPECT_NEAR(level[Conclusion::weaker], 45, 20);
  EXPECT_NEAR(level[Conclusion::stronger], 45, 20);
}

TEST(SequentialTest, NeverCallsABotThatIsBehindByMoreThanItsBarLevel) {
  const Histogram behind = {45, 0, 100, 0, 25};
  const Lead lead = lead_of(behind, 2);
  ASSERT_TRUE(lead.elo < -lead.error && lead.elo > -2 * lead.error);
  EXPECT_EQ(SequentialTest({0, 30}).state_after(behind, 2).conclusion, Conclusion::weaker);
  EXPECT_EQ(SequentialTest({-5, 30}).state_after(behind, 2).conclusion, Conclusion::weaker);
}

TEST(SequentialTest, EndsForIdenticalBots) {
  EXPECT_EQ(SequentialTest::accepted(SequentialTest().evidence({0, 0, 1000, 0, 0}, 2)), Hypothesis::h0);
  const TestState finding = SequentialTest().state_after({0, 0, 500, 0, 0}, 2);
  EXPECT_TRUE(finding.is_final && finding.conclusion == Conclusion::not_stronger);
}

TEST(SequentialTest, TakesOnlySoundBounds) {
  EXPECT_EQ(SequentialTest::parse("-1.5, +3", normalized).elo0, -1.5);
  for (const char* bounds : {"5", "5,5", "9,1", "0,nan", "0,1,2", "0,151"})
    EXPECT_THROW(SequentialTest::parse(bounds, normalized), UsageError) << bounds;
}

// Runs the test on fixtures whose results have these weights, from all lost to all won. Returns whether it passes.
bool passes_with(const ShareTest& test, std::discrete_distribution<std::size_t>& results, std::mt19937& random) {
  Histogram tally(results.probabilities().size());
  for (;;) {
    ++tally[results(random)];
    if (const auto passes = test.passes(tally)) return *passes;
  }
}

TEST(ShareTest, ABotFivePointsFromTheThresholdIsMarkedRightlyNineteenTimesInTwenty) {
  constexpr int kBots = 400;
  std::mt19937 random(1);
  for (const double need : {0.55, 0.8}) {
    for (const double share : {need - ShareTest::kMargin, need + ShareTest::kMargin}) {
      const double loss = 1 - share;
      // The two legs of a fixture end alike, or end independently, or mostly cancel out.
      const double most_cancel = 1.6 * std::min(share, loss);
      for (const std::vector<double>& weights :
           {std::vector{loss, 0.0, 0.0, 0.0, share},
            std::vector{loss * loss, 0.0, 2 * share * loss, 0.0, share * share},
            std::vector{loss - most_cancel / 2, 0.0, most_cancel, 0.0, share - most_cancel / 2}}) {
        std::discrete_distribution<std::size_t> results(weights.begin(), weights.end());
        int right = 0;
        for (int bot = 0; bot < kBots; ++bot) right += passes_with({need}, results, random) == (share > need) ? 1 : 0;
        EXPECT_GE(20 * right, 19 * kBots) << "need " << need << ", share " << share << ", level " << weights[2];
      }
    }
  }
}

TEST(ShareTest, ABotThatIsExactlyAtTheThresholdPassesInTheEnd) {
  EXPECT_EQ(ShareTest{0.5}.passes({0, 0, ShareTest::kMostObservations - 1, 0, 0}), std::nullopt);
  EXPECT_EQ(ShareTest{0.5}.passes({0, 0, ShareTest::kMostObservations, 0, 0}), true);
  EXPECT_EQ(ShareTest{0.99}.passes({0, 0, 0, 0, 100}), true);
  EXPECT_EQ(ShareTest{0.01}.passes({100, 0, 0, 0, 0}), false);
}

}  // namespace
}  // namespace liga::rating
