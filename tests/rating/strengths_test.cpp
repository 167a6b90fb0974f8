#include "liga/rating/strengths.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace liga::rating {
namespace {

// Single games, with no draws.
std::vector<OutcomeGroup> games(const std::vector<std::array<std::size_t, 4>>& scores) {
  std::vector<OutcomeGroup> outcomes;
  for (const auto& [first, second, won, lost] : scores) {
    outcomes.push_back({{first, second}, {2, 0}, 1, static_cast<std::int64_t>(won)});
    outcomes.push_back({{first, second}, {0, 2}, 1, static_cast<std::int64_t>(lost)});
  }
  return outcomes;
}

TEST(Strengths, MatchTheVectors) {
  const auto first_of = [](std::size_t field, const std::vector<OutcomeGroup>& outcomes) {
    return fit_strengths(field, field, outcomes).ratings.front();
  };
  EXPECT_NEAR(first_of(2, games({{0, 1, 10, 0}})).elo, 295.82, 0.01);
  EXPECT_NEAR(first_of(2, games({{0, 1, 10, 0}})).error / 1.96, 136.46, 3);
  EXPECT_NEAR(first_of(2, games({{0, 1, 75, 25}})).elo, 94.95, 0.01);
  EXPECT_NEAR(first_of(2, games({{0, 1, 75, 25}})).error / 1.96, 19.98, 0.5);
  EXPECT_NEAR(first_of(3, games({{0, 1, 7, 3}, {1, 2, 7, 3}, {0, 2, 9, 1}})).elo, 161.59, 0.01);
  EXPECT_NEAR(first_of(3, games({{0, 1, 8, 2}, {1, 2, 8, 2}, {2, 0, 8, 2}})).elo, 0, 0.01);
  EXPECT_NEAR(first_of(4, games({{0, 1, 7, 3}, {2, 3, 7, 3}})).elo, 70.45, 0.01);
  EXPECT_NEAR(first_of(4, games({{0, 1, 7, 3}, {2, 3, 7, 3}})).error / 1.96, 208.31, 3);
}

TEST(Strengths, MirroredDealsNarrowTheBars) {
  const Strengths paired =
      fit_strengths(2, 2, {{{0, 1}, {0, 4}, 2, 30}, {{0, 1}, {2, 2}, 2, 400}, {{0, 1}, {4, 0}, 2, 70}});
  EXPECT_NEAR(2 * paired.ratings[0].elo, 27.85, 0.05);
  EXPECT_NEAR(2 * paired.ratings[0].error, 13.49, 0.1);
  EXPECT_NEAR(2 * fit_strengths(2, 2, games({{0, 1, 540, 460}})).ratings[0].error, 21.63, 0.1);
}

TEST(Strengths, AreFiniteWithABarWhateverWasPlayed) {
  for (const auto& outcomes : {games({}),
                               games({{0, 1, 1, 0}}),
                               games({{0, 1, 100, 0}}),
                               games({{0, 1, 1000000, 0}, {1, 2, 1000000, 0}}),
                               games({{0, 1, 5, 0}, {2, 3, 0, 5}}),
                               {{{0, 1}, {2, 2}, 2, 5000}}}) {
    const Strengths strengths = fit_strengths(4, 4, outcomes);
    for (const Rating& rating : strengths.ratings) {
      EXPECT_LT(std::abs(rating.elo), 5000);
      EXPECT_TRUE(rating.error > 0 && rating.error < 2000) << rating.error;
      EXPECT_TRUE(1 <= rating.best_rank && rating.best_rank <= rating.worst_rank && rating.worst_rank <= 4);
    }
    EXPECT_NEAR(strengths.chances[0][3] + strengths.chances[3][0], 1, 1e-9);
  }
}

TEST(Strengths, RankRangesCoverWhoCannotBeToldApart) {
  const Strengths strengths = fit_strengths(3, 3, games({{0, 1, 90, 10}, {0, 2, 90, 10}, {1, 2, 51, 49}}));
  EXPECT_EQ(strengths.ratings[0].worst_rank, 1);
  EXPECT_EQ(std::pair(strengths.ratings[2].best_rank, strengths.ratings[2].worst_rank), std::pair(2L, 3L));
}

class Simulation {
 public:
  // In a `lucky` share of fixtures the cards decide: the legs' luck is equal and opposite.
  std::vector<OutcomeGroup> league(std::size_t players, std::size_t seats, int fixtures, double lucky) {
    truth.resize(players);
    for (double& strength : truth) strength = 400 * (uniform() - 0.5);
    std::vector<std::size_t> order(players);
    std::iota(order.begin(), order.end(), 0);
    std::vector<OutcomeGroup> outcomes;
    for (int fixture = 0; fixture < fixtures; ++fixture) {
      for (std::size_t i = 0; i < seats; ++i) std::swap(order[i], order[i + engine_() % (players - i)]);
      OutcomeGroup& outcome = outcomes.emplace_back(
          OutcomeGroup{{order.begin(), order.begin() + static_cast<long>(seats)}, std::vector<std::int64_t>(seats)});
      std::vector<double> luck(seats);
      const bool mirrored = uniform() < lucky;
      for (int leg = 0; leg < 2; ++leg) {
        for (double& each : luck) each = -std::log(-std::log(uniform()));
        if (leg == 0) first_ = luck;
        if (leg == 1 && mirrored) luck.assign(first_.rbegin(), first_.rend());
        score(outcome, luck);
      }
    }
    return outcomes;
  }

  std::vector<double> truth;

 private:
  double uniform() { return (static_cast<double>(engine_() >> 11) + 0.5) / 9007199254740992.0; }

  void score(OutcomeGroup& outcome, const std::vector<double>& luck) const {
    const auto merit = [&](std::size_t seat) { return truth[outcome.players[seat]] * std::log(10) / 400 + luck[seat]; };
    for (std::size_t seat = 0; seat < luck.size(); ++seat) {
      for (std::size_t other = 0; other < luck.size(); ++other)
        outcome.halves[seat] += merit(seat) > merit(other) ? 2 : 0;
    }
  }

  std::mt19937_64 engine_{1};
  std::vector<double> first_;
};

TEST(Strengths, TheBarsCoverTheTruthNineteenTimesInTwenty) {
  struct Kind {
    std::size_t players;
    std::size_t seats;
    int fixtures;
    double lucky;
  };
  for (const auto& [players, seats, fixtures, lucky] :
       {Kind{8, 2, 140, 0}, {8, 2, 140, 0.7}, {8, 2, 560, 1}, {2, 2, 100, 0.7}, {12, 2, 66, 0}, {12, 6, 60, 0.5}}) {
    Simulation simulation;
    int covered = 0;
    int all = 0;
    while (all < 2400) {
      const Strengths strengths = fit_strengths(players, players, simulation.league(players, seats, fixtures, lucky));
      const double mean =
          std::accumulate(simulation.truth.begin(), simulation.truth.end(), 0.0) / static_cast<double>(players);
      for (std::size_t i = 0; i < players; ++i, ++all)
        covered +=
            std::abs(strengths.ratings[i].elo - (simulation.truth[i] - mean)) <= strengths.ratings[i].error ? 1 : 0;
    }
    std::printf("%zu players, %zu seats, %d fixtures, %.1f mirrored: %.1f%%\n", players, seats, fixtures, lucky,
                100.0 * covered / all);
    EXPECT_NEAR(100.0 * covered / all, 95, 2) << players << " players, " << fixtures << " fixtures";
  }
}

TEST(Strengths, TheOrderOfResultsDoesNotMatter) {
  std::vector<OutcomeGroup> outcomes = Simulation().league(6, 2, 50, 0.5);
  const Strengths before = fit_strengths(6, 6, outcomes);
  std::ranges::reverse(outcomes);
  const Strengths after = fit_strengths(6, 6, outcomes);
  for (std::size_t i = 0; i < 6; ++i) {
    EXPECT_NEAR(before.ratings[i].elo, after.ratings[i].elo, 1e-6);
    EXPECT_NEAR(before.ratings[i].error, after.ratings[i].error, 1e-6);
  }
}

}  // namespace
}  // namespace liga::rating
