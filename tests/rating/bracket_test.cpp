#include "liga/rating/bracket.hpp"

#include <gmock/gmock.h>

#include <random>

namespace liga::rating {
namespace {

TEST(Bracket, EveryoneButTheChampionLosesAllTheirLivesWhoeverWins) {
  std::mt19937 random(1);
  for (const int lives : {1, 2}) {
    for (std::size_t entrants = 2; entrants <= 35; ++entrants) {
      Bracket bracket(entrants, lives == 2);
      std::vector<int> losses(entrants);
      while (!bracket.ready().empty()) {
        std::vector<int> playing(entrants);
        for (const std::size_t tie : bracket.ready()) {
          const auto pair = bracket.pair_at(tie);
          for (const std::size_t seed : pair) ASSERT_TRUE(++playing.at(seed) == 1 && losses[seed] < lives);
          const std::size_t side = random() % 2;
          ++losses[pair[1 - side]];
          bracket.decide(tie, pair[side]);
        }
      }
      const std::size_t champion = bracket.order().front();
      EXPECT_EQ(bracket.ties().back().winner, champion);
      EXPECT_LT(losses[champion], lives);
      EXPECT_EQ(std::ranges::count(losses, lives), entrants - 1) << entrants;
    }
  }
}

TEST(Bracket, TheBestSeedsGetTheByesAndMeetLast) {
  Bracket bracket(6, false);
  std::vector<std::array<std::size_t, 2>> played;
  while (!bracket.ready().empty()) {
    for (const std::size_t tie : bracket.ready()) bracket.decide(tie, played.emplace_back(bracket.pair_at(tie))[0]);
  }
  EXPECT_EQ(played, (decltype(played){{3, 4}, {2, 5}, {0, 3}, {1, 2}, {0, 1}}));
  EXPECT_THAT(bracket.order(), testing::ElementsAre(0, 1, 2, 3, 4, 5));
}

}  // namespace
}  // namespace liga::rating
