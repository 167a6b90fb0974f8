#include "liga/rating/tuner.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace liga::rating {
namespace {

// A step's points lie this far from the present one at first, and half as far at the end.
constexpr double kFirstReach = 0.2;
// A step is this over the root of the number of steps at first, and half of that at the end. So a parameter that makes
// no difference strays about as far in a long run as in a short one.
constexpr double kFirstStride = 0.8;

double slowing_at(const Tuner& tuner, std::int64_t step) {
  return 1 / (1 + static_cast<double>(step) / static_cast<double>(tuner.steps));
}

std::vector<double> direction_at(const Tuner& tuner, std::int64_t step) {
  std::mt19937_64 random(tuner.seed + step);
  std::vector<double> signs(tuner.point.size());
  for (double& sign : signs) sign = random() % 2 == 0 ? 1 : -1;
  return signs;
}

std::vector<double> moved(std::vector<double> point, const std::vector<double>& direction, double distance) {
  for (std::size_t i = 0; i < point.size(); ++i) point[i] = std::clamp(point[i] + distance * direction[i], 0.0, 1.0);
  return point;
}

}  // namespace

Tuner::PointPair Tuner::points_at(std::int64_t step) const {
  const double reach = kFirstReach * slowing_at(*this, step);
  return {moved(point, direction_at(*this, step), reach), moved(point, direction_at(*this, step), -reach)};
}

void Tuner::learn(double lead) {
  const double stride = kFirstStride * slowing_at(*this, done) / std::sqrt(static_cast<double>(steps));
  point = moved(point, direction_at(*this, done), stride * lead);
  if (done++ < steps / 2) return;
  for (std::size_t i = 0; i < point.size(); ++i) late_sum[i] += point[i];
}

std::vector<double> Tuner::best() const {
  const std::int64_t late_steps = done - steps / 2;
  if (late_steps <= 0) return point;
  std::vector<double> mean = late_sum;
  for (double& each : mean) each /= static_cast<double>(late_steps);
  return mean;
}

}  // namespace liga::rating
