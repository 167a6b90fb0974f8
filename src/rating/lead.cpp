#include "liga/rating/lead.hpp"

#include <boost/math/distributions/students_t.hpp>

#include "liga/rating/fixture_totals.hpp"
#include "statistics.hpp"

namespace liga::rating {

std::int64_t halves_between(const FixtureRecord& record, std::size_t bot, std::size_t other) {
  std::int64_t halves = 0;
  for (const Match& match : record)
    halves += halves_against(match.result.bots[bot].placing, match.result.bots[other].placing);
  return halves;
}

std::int64_t halves_of_first(const FixtureRecord& record) {
  std::int64_t halves = 0;
  for (std::size_t other = 1; other < record.front().result.bots.size(); ++other)
    halves += halves_between(record, 0, other);
  return halves;
}

Lead lead_of(const Histogram& tally, std::int64_t games, double prior) {
  std::vector<double> weights;
  weights.reserve(tally.size());
  for (const std::int64_t count : tally) weights.push_back(static_cast<double>(count) + prior);
  const auto [total, mean, deviation] = moments_of(weights);
  const double error = deviation / std::sqrt(total);
  return {kEloUnit * std::log(mean / (1 - mean)), kEloUnit * kWidth95 * error / (mean * (1 - mean)),
          2 * kEloUnit * (mean - 0.5) / (deviation * std::sqrt(games)), chance_below((mean - 0.5) / error)};
}

void RunningMean::add(double value) {
  const double before = value - mean_;
  mean_ += before / ++count_;
  squares_ += before * (value - mean_);
}

std::optional<double> RunningMean::error() const {
  if (count_ < 2) return std::nullopt;
  return boost::math::quantile(boost::math::students_t(count_ - 1), 0.975) *
         std::sqrt(squares_ / (count_ - 1) / count_);
}

void RunningRatio::add(double amount, double units) {
  ++count_;
  amount_ += amount;
  units_ += units;
  amount_squares_ += amount * amount;
  unit_squares_ += units * units;
  products_ += amount * units;
}

std::optional<double> RunningRatio::error() const {
  if (count_ < 2 || units_ == 0) return std::nullopt;
  const double squares = amount_squares_ - 2 * value() * products_ + value() * value() * unit_squares_;
  return boost::math::quantile(boost::math::students_t(count_ - 1), 0.975) *
         std::sqrt(std::max(squares, 0.0) * count_ / (count_ - 1)) / units_;
}

std::optional<double> RunningRatio::units_until_clear() const {
  const std::optional<double> margin = error();
  if (!margin || std::abs(value()) < 1e-9) return std::nullopt;
  return std::max(units_ * (std::pow(*margin / value(), 2) - 1), 0.0);
}

}  // namespace liga::rating
