#pragma once

#include <array>
#include <vector>

#include "liga/coach/strategy.hpp"

namespace liga::coach {

// Gives at most `most` amounts from the stake to the cap: every one if they fit, and otherwise ever further apart.
std::vector<int> grid_for(StackDepth depth, int most);

struct Learner;

// Finds the equilibrium of one deal by regret minimisation. One thread at a time may use a solver. iterate() starts and
// joins its own threads, and throws std::system_error if it cannot. The result does not depend on their number.
class Solver {
 public:
  // Bids and limits come from `grid`, which rises from the stake to the cap.
  Solver(std::vector<int> grid, std::size_t threads);
  ~Solver();

  void iterate(int times);
  [[nodiscard]] int iterations() const { return iterations_; }
  // Gives the average strategy of the iterations so far. Its amounts are on the grid.
  [[nodiscard]] Strategy strategy() const;

 private:
  void learn(std::size_t player, std::size_t hand, int iteration);

  std::vector<int> amounts_;
  std::vector<float> grid_;  // the same amounts, for the vector loops
  std::size_t threads_;
  std::array<std::vector<Learner>, 2> players_;
  int iterations_ = 0;
};

// Spreads each limit over the gap above it on the grid, so that no bid can be just above all of a hand's limits.
Strategy with_limits_spread(const Strategy& strategy, const std::vector<int>& grid);

}  // namespace liga::coach
