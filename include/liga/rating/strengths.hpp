#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

// Bradley-Terry ratings in Elo, as plain values that any thread may use. docs/ratings.md has the method.
namespace liga::rating {

// Fixtures of the same players that all ended the same way.
struct OutcomeGroup {
  std::vector<std::size_t> players;
  std::vector<std::int64_t> halves;  // each player's sum over the legs: 2 for each rival beaten, and 1 for each draw
  std::int64_t legs = 2;
  std::int64_t fixtures = 1;
};

// One player's rating. The default values are those of a player that has no games.
struct Rating {
  double elo = 0;      // above the mean of the field
  double error = 784;  // half the width of the 95% interval
  std::int64_t best_rank = 1;
  std::int64_t worst_rank = 1;

  // Gives the error as tables show it, which is whole and never zero.
  [[nodiscard]] std::int64_t rounded_error() const { return error < 1 ? 1 : std::llround(error); }
};

// The ratings of a field. Every figure is finite, and every error is above zero, whatever the outcomes.
struct Strengths {
  std::vector<Rating> ratings;
  std::vector<std::vector<double>> chances;  // [i][j] is the chance that i is truly stronger than j
  // How far the pairs' results lie from what the ratings predict, beyond chance, as a deviation in Elo. It is large in
  // a field that plays like rock, paper, scissors. It is measured only for chosen meetings at tables of two.
  double cycles = 0;
};

// With Strengths::cycles this large, one order of strength describes the field badly.
constexpr double kLargeCycles = 80;

// Where meetings were chosen, a rating depends on whom its player happened to meet, and its error allows for that.
enum class Matchmaking { even, chosen };

// Rates the players from 0 to `field` - 1. The rest, up to `players`, only help to place them.
Strengths fit_strengths(std::size_t field, std::size_t players, const std::vector<OutcomeGroup>& outcomes,
                        Matchmaking meetings = Matchmaking::even);

}  // namespace liga::rating
