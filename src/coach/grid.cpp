#include <algorithm>
#include <cmath>

#include "liga/coach/solver.hpp"

namespace liga::coach {

std::vector<int> grid_for(Depth depth, int most) {
  std::vector<int> grid = {depth.stake};
  while (grid.back() < depth.cap) {
    const int last = grid.back();
    const double steps_left = most - static_cast<double>(grid.size());
    const auto even = static_cast<int>(std::lround(last * std::pow(1.0 * depth.cap / last, 1 / steps_left)));
    grid.push_back(depth.cap - last <= steps_left ? last + 1 : std::max(even, last + 1));
  }
  return grid;
}

Strategy with_limits_spread(const Strategy& strategy, const std::vector<int>& grid) {
  constexpr int kMostPieces = 16;
  Strategy result;
  for (int hand = 0; hand < Hand::kCount; ++hand) {
    for (const Choice& choice : strategy[hand]) {
      const auto above = std::ranges::upper_bound(grid, choice.limit);
      const int next = above == grid.end() ? choice.limit + 1 : *above;
      const int pieces = std::min(next - choice.limit, kMostPieces);
      for (int piece = 0; piece < pieces; ++piece)
        result[hand].push_back(
            {choice.bid, spread(choice.limit, next, (piece + 0.5) / pieces), choice.chance / pieces});
    }
  }
  return result;
}

}  // namespace liga::coach
