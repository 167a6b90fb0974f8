#pragma once

#include <cstdint>
#include <vector>

namespace liga::rating {

// Looks for the best point of a unit cube by simultaneous perturbation (SPSA). Each step tries two points on either
// side of the present one, and moves towards the one that did better. It is a plain value, whose members are all that a
// later run needs to go on. docs/ratings.md has the method.
struct Tuner {
  // The two points of one step.
  struct PointPair {
    std::vector<double> first;
    std::vector<double> second;
  };

  std::vector<double> point;
  std::int64_t steps = 1;  // how many are planned
  std::uint64_t seed = 0;
  std::int64_t done = 0;
  std::vector<double> late_sum = std::vector<double>(point.size());  // of the points in the second half of the steps

  // Returns the points of a step that is not yet done. Several can be played at once.
  [[nodiscard]] PointPair points_at(std::int64_t step) const;
  // Takes the next step. `lead` is how much better its first point did than its second, from -1 to 1.
  void learn(double lead);
  // Returns the mean of the points in the second half of the steps, or the present point before that.
  [[nodiscard]] std::vector<double> best() const;
};

}  // namespace liga::rating
