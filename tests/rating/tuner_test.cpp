#include "liga/rating/tuner.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace liga::rating {
namespace {

TEST(Tuner, FindsTheBestPointFromSingleNoisyGames) {
  std::mt19937 random(1);
  const auto elo_at = [](const std::vector<double>& point) {
    return -800 * (std::pow(point[0] - 0.7, 2) + std::pow(point[1] - 0.2, 2));
  };
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Tuner tuner{{0.1, 0.9, 0.5}, 2000, seed << 32};
    while (tuner.done < tuner.steps) {
      const auto [first, second] = tuner.points_at(tuner.done);
      const double share = 1 / (1 + std::pow(10, (elo_at(second) - elo_at(first)) / 400));
      tuner.learn(std::bernoulli_distribution(share)(random) ? 1 : -1);
    }
    EXPECT_GT(elo_at(tuner.best()), -25) << "the start is at -680";
  }
}

}  // namespace
}  // namespace liga::rating
