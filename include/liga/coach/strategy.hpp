#pragma once

#include <array>
#include <vector>

#include "liga/games/blef/deal.hpp"

namespace liga::coach {

// One deal of Blef, taken alone. docs/coach.md has the methods of this module.

using games::blef::Hand;

// In chips. Every legal reply comes to stake <= bid <= limit <= cap.
struct Depth {
  int stake = 1;
  int cap = 1;

  static Depth of_first_deal(const games::blef::Terms& terms);
};

struct Choice {
  int bid = 0;
  int limit = 0;
  double chance = 1;

  bool operator==(const Choice&) const = default;
};

// By the hand's number. The chances of each hand add up to 1.
using Strategy = std::array<std::vector<Choice>, Hand::kCount>;

// Sorts choices by bid and limit, and makes one of those that are the same.
void merge(std::vector<Choice>& choices);

// From the worst to the best.
const std::vector<Hand>& hands_by_strength();

// The chance of two hands from one pack, and the same with the sign of the first one's luck at a showdown.
struct Meeting {
  double chance = 0;
  double edge = 0;
};
const Meeting& meeting(int own, int other);

// What the first wins from the second in a deal, in stakes. It takes the product of their sizes.
double winnings(const Strategy& own, const Strategy& other, Depth depth);

struct BestReply {
  Strategy strategy;  // one choice for each hand
  double winnings = 0;
};

// Exact, among every legal reply. Its winnings are the exploitability of `other`.
BestReply best_reply(const Strategy& other, Depth depth);
// Among these amounts alone. They rise from the stake, and `other` uses no others.
BestReply best_reply_among(const Strategy& other, const std::vector<int>& amounts);

}  // namespace liga::coach
