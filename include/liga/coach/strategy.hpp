#pragma once

#include <array>
#include <vector>

#include "liga/games/blef/deal.hpp"

// Strategies for one deal of Blef, taken alone. These are plain values and pure functions that any thread may use.
// docs/coach.md has the methods of this module.
namespace liga::coach {

using games::blef::Hand;

// The stake and the most that can be bid, in chips. Every legal reply comes to stake <= bid <= limit <= cap.
struct StackDepth {
  int stake = 1;
  int cap = 1;

  static StackDepth of_first_deal(const games::blef::Terms& terms);
};

struct WeightedReply {
  int bid = 0;
  int limit = 0;
  double chance = 1;

  bool operator==(const WeightedReply&) const = default;
};

// The choices of each hand, indexed by the hand's number. The chances of each hand add up to 1.
using Strategy = std::array<std::vector<WeightedReply>, Hand::kCount>;

// Sorts choices by bid and limit, and merges equal ones by adding their chances.
void merge(std::vector<WeightedReply>& choices);

// Lists all the hands, from the worst to the best.
const std::vector<Hand>& hands_by_strength();

// `chance` is that of dealing two hands from one pack. `edge` is `chance` times 1, 0 or -1, as the first hand wins,
// ties or loses a showdown.
struct HandPairOdds {
  double chance = 0;
  double edge = 0;
};
const HandPairOdds& odds_of(int own, int other);

// Gives what `own` wins from `other` in a deal, in stakes. The time grows with the product of their sizes.
double winnings(const Strategy& own, const Strategy& other, StackDepth depth);

struct BestReply {
  Strategy strategy;  // one choice for each hand
  double winnings = 0;
};

// Finds the exact best reply among all legal ones. Its winnings are the exploitability of `other`.
BestReply best_reply(const Strategy& other, StackDepth depth);
// Finds the best reply that uses only `amounts`. They must rise from the stake, and `other` must use no others.
BestReply best_reply_among(const Strategy& other, const std::vector<int>& amounts);

}  // namespace liga::coach
