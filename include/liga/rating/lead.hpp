#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "liga/model/match_record.hpp"

// Estimates one bot's lead over another. One thread at a time may change these values. docs/ratings.md has the methods.
namespace liga::rating {

// Counts the halves that `bot` took from `other`: 2 for each leg that it finished above, and 1 for each level leg.
std::int64_t halves_between(const FixtureRecord& record, std::size_t bot, std::size_t other);
// Sums halves_between() of the first bot and each of the others.
std::int64_t halves_of_first(const FixtureRecord& record);

// Counts the observations in evenly spaced bins, from all games lost to all won. Mirrored pairs have five bins.
using Histogram = std::vector<std::int64_t>;

// The first bot's lead in Elo. The error is half the width of a 95% interval.
struct Lead {
  double elo = 0;
  double error = 0;
  double normalized = 0;  // the lead relative to the noise, which does not depend on how much luck the game has
  double chance = 0.5;    // the chance that the first bot is truly stronger
};

// `games` is the number of games in one observation. `prior` is added to each bin, which keeps the lead finite.
Lead lead_of(const Histogram& tally, std::int64_t games, double prior = 0.5);

// Keeps the mean of a stream of values without storing them.
class RunningMean {
 public:
  void add(double value);
  [[nodiscard]] double value() const { return mean_; }
  // Gives half the width of a 95% interval by Student's t, or nothing until there are two values.
  [[nodiscard]] std::optional<double> error() const;

 private:
  double count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

// Keeps the ratio of two sums, such as winnings for each hand, over a stream of independent pairs.
class RunningRatio {
 public:
  void add(double amount, double units);
  [[nodiscard]] double units() const { return units_; }
  [[nodiscard]] double value() const { return units_ == 0 ? 0 : amount_ / units_; }
  // Gives half the width of a 95% interval, or nothing until there are two pairs.
  [[nodiscard]] std::optional<double> error() const;
  // Gives how many more units would bring the error below the value, if the value stayed as it is. Gives nothing for a
  // value of 0, or while there is no error.
  [[nodiscard]] std::optional<double> units_until_clear() const;

 private:
  double count_ = 0;
  double amount_ = 0;
  double units_ = 0;
  double amount_squares_ = 0;
  double unit_squares_ = 0;
  double products_ = 0;
};

}  // namespace liga::rating
