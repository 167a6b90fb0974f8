#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "liga/model/record.hpp"

// One bot against another, over many fixtures. docs/ratings.md has the methods.
namespace liga::rating {

// What `bot` took from `other` over a fixture's legs: 2 for each that it finished above, and 1 for each level.
std::int64_t halves_between(const Record& record, std::size_t bot, std::size_t other);

// How many observations fell in each of some evenly spaced bins, from all lost to all won. Mirrored pairs have five.
using Histogram = std::vector<std::int64_t>;

// Errors are half the width of a 95% interval.
struct Lead {
  double elo = 0;
  double error = 0;
  double normalized = 0;  // the lead against the noise, which does not depend on how lucky the game is
  double chance = 0.5;    // that it is truly stronger
};

// `games` are in each observation. `prior` is added to each bin, which keeps any tally finite.
Lead lead_of(const Histogram& tally, std::int64_t games, double prior = 0.5);

// The mean of a stream of values, in flat memory.
class Mean {
 public:
  void add(double value);
  [[nodiscard]] double value() const { return mean_; }
  // By Student's t. Nothing until there are two values.
  [[nodiscard]] std::optional<double> error() const;

 private:
  double count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

}  // namespace liga::rating
