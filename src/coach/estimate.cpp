#include "estimate.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <numbers>

namespace liga::coach {
namespace {

using Folds = std::bitset<kFolds>;

// Student's t for 95%, with kFolds - 1 degrees of freedom.
constexpr double kStandardErrors = 2.365;

Strategy strategy_in(const Answers& answers, Folds folds) {
  Strategy strategy;
  for (int hand = 0; hand < Hand::kCount; ++hand) {
    const double chance = 1.0 * kFolds / static_cast<double>(answers[hand].size() * folds.count());
    for (std::size_t pass = 0; pass < answers[hand].size(); ++pass) {
      if (folds[pass % kFolds]) strategy[hand].push_back({answers[hand][pass].bid, answers[hand][pass].limit, chance});
    }
    merge(strategy[hand]);
  }
  return strategy;
}

double noise_in(const BestReply& reply, const Answers& answers, StackDepth depth) {
  double squares = 0;
  for (std::size_t fold = 0; fold < kFolds; ++fold)
    squares += std::pow(winnings(reply.strategy, strategy_in(answers, Folds().set(fold)), depth) - reply.winnings, 2);
  return kStandardErrors * std::sqrt(squares / (kFolds - 1) / kFolds);
}

}  // namespace

bool varies(const Answers& answers) {
  return std::ranges::any_of(answers, [](const auto& choices) {
    return std::ranges::adjacent_find(choices, std::not_equal_to()) != choices.end();
  });
}

Strategy strategy_of(const Answers& answers) { return strategy_in(answers, Folds().set()); }

// A reply that is chosen on samples also exploits their noise, and more so on half of the samples. That bias falls as
// 1/n where one reply stands out, and as 1/sqrt(n) where many tie. Its growth from all the samples to half of them
// therefore bounds it on both sides.
Estimate estimate(const Answers& answers, StackDepth depth) {
  const BestReply reply = best_reply(strategy_of(answers), depth);
  if (!varies(answers)) return {std::max(reply.winnings, 0.0)};

  constexpr std::array<Folds, 6> kHalves = {0x0F, 0xF0, 0x33, 0xCC, 0x55, 0xAA};
  double growth = -reply.winnings;
  for (const Folds half : kHalves) growth += best_reply(strategy_in(answers, half), depth).winnings / kHalves.size();
  const double least = std::max(growth, 0.0);
  const double most = least / (std::numbers::sqrt2 - 1);
  return {std::max(reply.winnings - (least + most) / 2, 0.0), (most - least) / 2 + noise_in(reply, answers, depth)};
}

}  // namespace liga::coach
