#pragma once

#include <cmath>
#include <numbers>

namespace liga::rating {

// A lead of one in the logarithm of the odds.
constexpr double kEloUnit = 400 / std::numbers::ln10;
// Standard deviations on each side of a 95% interval.
constexpr double kWidth95 = 1.959963984540054;

inline double chance_below(double deviations) { return std::erfc(-deviations / std::numbers::sqrt2) / 2; }

inline double expected_share(double lead) { return 1 / (1 + std::exp(-lead)); }

}  // namespace liga::rating
