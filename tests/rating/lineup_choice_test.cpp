#include "liga/rating/lineup_choice.hpp"

#include <gtest/gtest.h>

#include <set>

#include "rating/simulated_field.hpp"

namespace liga::rating {
namespace {

TEST(LineupChoice, EvenPlayMeetsEveryPairEquallyOften) {
  for (const std::size_t size : {2, 5, 10, 12, 20}) {
    FieldState field{.strengths = fit_strengths(size, size, {})};
    // A tournament asks for a few at a time.
    for (std::vector<Lineup> more; !(more = choose_lineups(field, {ChoiceGoal::Kind::even_play, 3}, 7)).empty();)
      field.waiting.insert(field.waiting.end(), more.begin(), more.end());
    std::map<std::pair<std::size_t, std::size_t>, int> met;
    for (const Lineup& table : field.waiting) ++met[std::minmax(table[0], table[1])];
    EXPECT_EQ(met.size(), size * (size - 1) / 2);
    for (const auto& [pair, count] : met) EXPECT_EQ(count, 3) << size;
  }
}

TEST(LineupChoice, LargerTablesAreFullAndEveryoneGetsTheirShare) {
  const FieldState field{.seats = 8, .legs = 8, .strengths = fit_strengths(30, 30, {})};
  std::vector<int> played(30);
  for (const Lineup& table : choose_lineups(field, {ChoiceGoal::Kind::even_play, 2}, 9999)) {
    EXPECT_EQ(std::set(table.begin(), table.end()).size(), 8);
    for (const std::size_t player : table) ++played.at(player);
  }
  EXPECT_EQ(std::ranges::min(played), 10);
  EXPECT_LE(std::ranges::max(played), 11);
}

TEST(LineupChoice, ALadderRestsAndThenANewcomerGoesFirstAndIsSoonPlaced) {
  const ChoiceGoal goal{.repeat = 20, .margin = 60};
  SimulatedField field(30, 1);
  field.play_chosen(goal, 99'999, 200);
  EXPECT_LT(field.fixtures(), 30 * 29 / 2 * 20 / 3);
  EXPECT_LT(field.accuracy().place_error, 1.5);

  field.add_player();
  const std::int64_t before = field.fixtures();
  field.play_chosen(goal, before + 8, 4);
  EXPECT_EQ(field.fixtures_of(30), 8);
  while (field.fixtures_of(30) < 40 && field.fixtures() < before + 200)
    field.play_chosen(goal, field.fixtures() + 4, 4);
  EXPECT_LT(field.state().strengths.ratings[30].error, 100);
}

TEST(LineupChoice, BarsCoverTheTruthAndWidenWhereResultsGoRoundInCircles) {
  constexpr int kFields = 60;
  double plain = 0;
  double circling = 0;
  for (int seed = 0; seed < kFields; ++seed) {
    for (const double cycles : {0, 250}) {
      SimulatedField field(30, seed, cycles);
      field.play_chosen({.repeat = 10}, 1500, 250);
      (cycles == 0 ? plain : circling) += field.accuracy().coverage / kFields;
      EXPECT_EQ(field.state().strengths.cycles > kLargeCycles, cycles > 0) << seed;
    }
  }
  EXPECT_NEAR(plain, 0.95, 0.025);
  EXPECT_GT(circling, 0.93);
}

}  // namespace
}  // namespace liga::rating
