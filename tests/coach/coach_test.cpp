#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "estimate.hpp"
#include "liga/coach/leaks.hpp"
#include "liga/coach/master.hpp"
#include "liga/coach/solver.hpp"
#include "support/chance.hpp"
#include "tips.hpp"

namespace liga::coach {
namespace {

Strategy always(WeightedReply choice) {
  Strategy strategy;
  strategy.fill({choice});
  return strategy;
}

// Every reply is played out by the game's own judge, against every hand.
double by_brute_force(const Strategy& other, StackDepth depth) {
  using namespace games::blef;
  const auto reply_of = [](int bid, int limit) { return Reply{{bid}, {limit - bid}}; };
  double sum = 0;
  for (const Hand& hand : hands_by_strength()) {
    double most = -1e9;
    for (int bid = depth.stake; bid <= depth.cap; ++bid) {
      for (int limit = bid; limit <= depth.cap; ++limit) {
        double worth = 0;
        for (const Hand& against : hands_by_strength()) {
          for (const WeightedReply& choice : other[against.number()]) {
            Stacks stacks{Chips{depth.cap}, Chips{depth.cap}};
            Deal deal{{hand, against}, {reply_of(bid, limit), reply_of(choice.bid, choice.limit)}};
            deal.ending = decide(deal.hands, deal.replies, stacks);
            settle(deal, stacks);
            worth += choice.chance * against.ways_beside(hand) * static_cast<double>(stacks[0].count - depth.cap);
          }
        }
        most = std::max(most, worth);
      }
    }
    sum += most * hand.ways();
  }
  return sum / 4960 / 3654 / depth.stake;
}

std::vector<Leak> leaks_with_tips(const Strategy& strategy, StackDepth depth, double exploitability) {
  return make_tips(strategy, depth, find_leaks(strategy, depth, exploitability));
}

TEST(BestReply, IsAsGoodAsBruteForce) {
  test::Chance chance(3);
  for (const auto& [depth, amounts] :
       {std::pair(StackDepth{1, 5}, std::vector{1, 2, 3, 4, 5}), {{2, 11}, {2, 6, 9}}, {{3, 3}, {3}}}) {
    Strategy strategy;
    for (auto& choices : strategy) {
      for (const double share : {0.3, 0.7}) {
        const std::int64_t bid = chance.below(1 + chance.below(std::ssize(amounts)));
        choices.push_back({amounts[bid], amounts[bid + chance.below(std::ssize(amounts) - bid)], share});
      }
    }
    const BestReply reply = best_reply(strategy, depth);
    EXPECT_NEAR(reply.winnings, by_brute_force(strategy, depth), 1e-9);
    EXPECT_NEAR(reply.winnings, winnings(reply.strategy, strategy, depth), 1e-9);
  }
}

TEST(BestReply, KnowsThePlainestBots) {
  EXPECT_NEAR(best_reply(always({2, 2}), {2, 100}).winnings, 1, 1e-9);
  EXPECT_NEAR(best_reply(always({100, 100}), {2, 100}).winnings, 12.1304, 1e-4);
  EXPECT_NEAR(best_reply(always({2, 100}), {2, 100}).winnings, 12.3557, 1e-4);
}

TEST(Solver, ConvergesToTheSameOnAnyNumberOfThreads) {
  const StackDepth depth{2, 12};
  Solver alone(grid_for(depth, 100), 1);
  Solver shared(grid_for(depth, 100), 3);
  alone.iterate(20);
  shared.iterate(20);
  EXPECT_EQ(alone.strategy(), shared.strategy());
  EXPECT_GT(best_reply(alone.strategy(), depth).winnings, 0.02);
  alone.iterate(180);
  EXPECT_LT(best_reply(alone.strategy(), depth).winnings, 0.005);
}

TEST(Solver, AGridRisesFromTheStakeToTheCap) {
  for (const StackDepth depth : {StackDepth{1, 1}, {5, 6}, {2, 29}, {2, 30}, {1, 10000}, {9000, 10000}}) {
    const std::vector<int> grid = grid_for(depth, 28);
    EXPECT_EQ(std::ssize(grid), std::min(28, depth.cap - depth.stake + 1));
    EXPECT_EQ(std::pair(grid.front(), grid.back()), std::pair(depth.stake, depth.cap));
    EXPECT_EQ(std::ranges::adjacent_find(grid, std::greater_equal()), grid.end());
  }
}

TEST(Master, IsSoundAtEveryDepth) {
  for (const StackDepth depth : {StackDepth{1, 1},
                                 {1, 3},
                                 {1, 17},
                                 {1, 100},
                                 {1, 10000},
                                 {2, 100},
                                 {3, 50},
                                 {5, 1000},
                                 {5, 10000},
                                 {25, 600},
                                 {50, 70},
                                 {50, 400}}) {
    const double exploitability = best_reply(master_at(depth), depth).winnings;
    std::printf("stake %d, stack %d: %.3f\n", depth.stake, depth.cap, exploitability);
    EXPECT_LT(exploitability, 0.1) << depth.stake << " " << depth.cap;
  }
}

TEST(Estimate, CoversTheTruthWhereThePlainFigureIsTooHigh) {
  const StackDepth depth{2, 12};
  Solver solver(grid_for(depth, 100), 1);
  test::Chance chance(5);
  // Far from the equilibrium one reply stands out, and near it many tie.
  for (const int iterations : {3, 100}) {
    solver.iterate(iterations);
    const Strategy strategy = solver.strategy();
    const double truth = best_reply(strategy, depth).winnings;
    int covered = 0;
    double bias = 0;
    double plain_bias = 0;
    for (int run = 0; run < 20; ++run) {
      Answers answers;
      for (int draw = 0; draw < 32 * Hand::kCount; ++draw) {
        auto choice = strategy[draw % Hand::kCount].begin();
        for (double left = static_cast<double>(chance.below(999'999)) / 1e6; (left -= choice->chance) > 0;) ++choice;
        answers[draw % Hand::kCount].push_back({choice->bid, choice->limit});
      }
      const auto [value, error] = estimate(answers, depth);
      covered += std::abs(value - truth) <= error ? 1 : 0;
      bias += value - truth;
      plain_bias += best_reply(strategy_of(answers), depth).winnings - truth;
    }
    EXPECT_GE(covered, 17);
    if (iterations == 100) {
      EXPECT_LT(std::abs(bias), plain_bias / 2);
    }
  }
}

TEST(Leaks, TheirTipsTogetherMakeAPlainBotHarderToBeat) {
  for (const StackDepth depth : {StackDepth{2, 100}, StackDepth{5, 1000}, StackDepth{1, 30}}) {
    const int stake = depth.stake;
    for (const WeightedReply habit : {WeightedReply{stake, stake},
                                      {stake, 2 * stake},
                                      {stake, 6 * stake},
                                      {stake, depth.cap},
                                      {3 * stake, 3 * stake},
                                      {10 * stake, 10 * stake},
                                      {2 * stake, 20 * stake},
                                      {depth.cap, depth.cap}}) {
      Strategy plain;
      plain.fill({habit});
      const double before = best_reply(plain, depth).winnings;
      EXPECT_LT(best_reply(with_tips(plain, depth, leaks_with_tips(plain, depth, before)), depth).winnings, before)
          << habit.bid << " up to " << habit.limit << " of " << depth.cap;
    }
  }
}

TEST(Leaks, HaveTipsInStakesOfWhichEachIsWorthTaking) {
  const StackDepth depth{5, 1000};
  Strategy starter;
  for (const Hand& hand : hands_by_strength()) {
    const bool is_pair = hand.kind() == Hand::Kind::pair;
    starter[hand.number()] = {is_pair                          ? WeightedReply{10, 20}
                              : hand.kind() > Hand::Kind::pair ? WeightedReply{15, 115}
                                                               : WeightedReply{5, 5}};
  }
  const std::vector<Leak> leaks = leaks_with_tips(starter, depth, best_reply(starter, depth).winnings);
  ASSERT_GE(leaks.size(), 2);
  EXPECT_TRUE(std::ranges::is_sorted(leaks, std::greater(), &Leak::cost));
  EXPECT_LE(leaks[0].cost + leaks[1].cost, best_reply(starter, depth).winnings);
  const double with_all = best_reply(with_tips(starter, depth, leaks), depth).winnings;
  for (const Leak& leak : leaks) {
    EXPECT_THAT(leak.tip.text(), testing::ContainsRegex("stake as the bid and (0|.*stake) as the raise"));
    std::vector<Leak> others = leaks;
    std::erase_if(others,
                  [&](const Leak& each) { return each.hands == leak.hands && each.tip.one_in == leak.tip.one_in; });
    EXPECT_EQ(others.size() + 1, leaks.size()) << "two tips contradict each other";
    EXPECT_GE(best_reply(with_tips(starter, depth, others), depth).winnings, with_all + 0.02) << leak.text(depth);
  }
}

TEST(Leaks, NameTheHabit) {
  const StackDepth depth{2, 100};
  const auto first_leak_with = [&](const auto& has_habit, WeightedReply habit) {
    Strategy strategy = master_at(depth);
    for (const Hand& hand : hands_by_strength()) {
      if (has_habit(hand)) strategy[hand.number()] = {habit};
    }
    return leaks_with_tips(strategy, depth, best_reply(strategy, depth).winnings).at(0).text(depth);
  };
  const auto is_weak = [](const Hand& hand) { return hand.strength() <= Hand::of(467).strength(); };
  EXPECT_THAT(first_leak_with(is_weak, {2, 60}),
              testing::HasSubstr("no eight you always follow a bid as high as 30 * stake"));
  EXPECT_THAT(leaks_with_tips(master_at(depth), depth, 0.003), testing::IsEmpty());
}

TEST(Leaks, IncludeGivingUpAGoodHand) {
  const StackDepth depth{5, 1000};
  Strategy strategy;
  for (const Hand& hand : hands_by_strength()) {
    const bool is_pair = hand.kind() == Hand::Kind::pair;
    strategy[hand.number()] = {hand.kind() > Hand::Kind::pair ? WeightedReply{15, 115}
                               : is_pair                      ? WeightedReply{10, 20}
                                                              : WeightedReply{5, 5}};
  }
  std::string all;
  for (const Leak& leak : leaks_with_tips(strategy, depth, best_reply(strategy, depth).winnings))
    all += leak.text(depth);
  EXPECT_THAT(all, testing::HasSubstr("With a pair of fives or higher you always give up to any bid over 4 * stake"));
}

}  // namespace
}  // namespace liga::coach
