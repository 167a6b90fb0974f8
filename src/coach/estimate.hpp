#pragma once

#include "liga/coach/strategy.hpp"

namespace liga::coach {

constexpr std::size_t kFolds = 8;

// A bot's answers in the order given, indexed by the hand's number. Each hand has the same multiple of kFolds of them.
using Answers = std::array<std::vector<WeightedReply>, Hand::kCount>;

bool varies(const Answers& answers);

Strategy strategy_of(const Answers& answers);

struct Estimate {
  double value = 0;
  double error = 0;
};

// Estimates the exploitability of the strategy that the answers were drawn from.
Estimate estimate(const Answers& answers, StackDepth depth);

}  // namespace liga::coach
