#pragma once

#include <cmath>
#include <numbers>
#include <vector>

namespace liga::rating {

// The Elo that equals a lead of one in the logarithm of the odds.
constexpr double kEloUnit = 400 / std::numbers::ln10;
// The number of standard deviations on each side of a 95% interval.
constexpr double kWidth95 = 1.959963984540054;

inline double chance_below(double deviations) { return std::erfc(-deviations / std::numbers::sqrt2) / 2; }

inline double expected_share(double lead) { return 1 / (1 + std::exp(-lead)); }

// Gives the share of the points that a bin of a histogram stands for.
inline double share_of(std::size_t bin, std::size_t bins) {
  return static_cast<double>(bin) / static_cast<double>(bins - 1);
}

struct Moments {
  double total = 0;
  double mean = 0;
  double deviation = 0;
};

// Gives the moments of the bins' shares, where each bin has the given weight.
inline Moments moments_of(const std::vector<double>& weights) {
  double total = 0;
  double sum = 0;
  for (std::size_t bin = 0; bin < weights.size(); ++bin) {
    total += weights[bin];
    sum += weights[bin] * share_of(bin, weights.size());
  }
  double squares = 0;
  for (std::size_t bin = 0; bin < weights.size(); ++bin)
    squares += weights[bin] * std::pow(share_of(bin, weights.size()) - sum / total, 2);
  return {total, sum / total, std::sqrt(squares / total)};
}

}  // namespace liga::rating
