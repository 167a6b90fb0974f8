#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

// Bradley-Terry ratings, in Elo. docs/ratings.md has the method.
namespace liga::rating {

// Fixtures of the same players that all ended the same way.
struct OutcomeGroup {
  std::vector<std::size_t> players;
  std::vector<std::int64_t> halves;  // by player, over the legs: 2 for each other that it beat, and 1 for each draw
  std::int64_t legs = 2;
  std::int64_t fixtures = 1;
};

// As it starts, it is what is believed of a player that has no games.
struct Rating {
  double elo = 0;      // above the mean of the field
  double error = 784;  // half the width of its 95% interval
  std::int64_t best_rank = 1;
  std::int64_t worst_rank = 1;

  // The error as tables show it: whole, and never zero.
  [[nodiscard]] std::int64_t bar() const { return error < 1 ? 1 : std::llround(error); }
};

// Every figure is finite, and every error above zero, whatever the outcomes.
struct Strengths {
  std::vector<Rating> ratings;
  std::vector<std::vector<double>> chances;  // [i][j] is the chance that i is truly stronger than j
};

// Players from 0 to `field` - 1 are rated. The rest, up to `players`, only help to place them.
Strengths fit(std::size_t field, std::size_t players, const std::vector<OutcomeGroup>& outcomes);

}  // namespace liga::rating
