#pragma once

#include <cmath>
#include <vector>

namespace liga::rating {

// The share of the points that a bin of a tally stands for.
inline double share_of(std::size_t bin, std::size_t bins) {
  return static_cast<double>(bin) / static_cast<double>(bins - 1);
}

struct Moments {
  double total = 0;
  double mean = 0;
  double deviation = 0;
};

// Of the shares, with these weights by bin.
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
