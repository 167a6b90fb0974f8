#pragma once

#include <memory>
#include <vector>

#include "liga/coach/strategy.hpp"

namespace liga::coach {

// At most `most` amounts from the stake to the cap: every one if they fit, and otherwise ever further apart.
std::vector<int> grid_for(Depth depth, int most);

// A limit on a grid stands for any up to the next amount. Gives the one that is `share` of the way there.
inline int spread(int limit, int next, double share) { return limit + static_cast<int>(share * (next - limit)); }

// Finds the equilibrium of one deal by regret minimisation. The result does not depend on the number of threads.
class Solver {
 public:
  // Bids and limits come from `grid`, which rises from the stake to the cap.
  Solver(std::vector<int> grid, std::size_t threads);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  void iterate(int times);
  [[nodiscard]] int iterations() const;
  // The average so far, on the grid.
  [[nodiscard]] Strategy strategy() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

// The same strategy with each limit spread over the gap above it, so that no bid can slip just past all of them.
Strategy with_limits_spread(const Strategy& strategy, const std::vector<int>& grid);

}  // namespace liga::coach
