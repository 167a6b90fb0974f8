#pragma once

#include "liga/coach/strategy.hpp"

namespace liga::coach {

constexpr std::size_t kFolds = 8;

// By the hand's number, as they came. Each hand has as many as the others, and that is a multiple of kFolds.
using Answers = std::array<std::vector<Choice>, Hand::kCount>;

bool varies(const Answers& answers);

Strategy strategy_of(const Answers& answers);

struct Estimate {
  double value = 0;
  double error = 0;
};

// The exploitability of whatever the answers were drawn from.
Estimate estimate(const Answers& answers, Depth depth);

}  // namespace liga::coach
