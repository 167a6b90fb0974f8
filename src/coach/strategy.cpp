#include "liga/coach/strategy.hpp"

#include <algorithm>

namespace liga::coach {

StackDepth StackDepth::of_first_deal(const games::blef::Terms& terms) {
  return {static_cast<int>(terms.stake_in(1, {terms.chips, terms.chips}).count), static_cast<int>(terms.chips.count)};
}

void merge(std::vector<WeightedReply>& choices) {
  const auto amounts = [](const WeightedReply& choice) { return std::pair(choice.bid, choice.limit); };
  std::ranges::sort(choices, {}, amounts);
  std::vector<WeightedReply> merged;
  for (const WeightedReply& choice : choices) {
    if (!merged.empty() && amounts(merged.back()) == amounts(choice)) {
      merged.back().chance += choice.chance;
    } else {
      merged.push_back(choice);
    }
  }
  choices = std::move(merged);
}

const std::vector<Hand>& hands_by_strength() {
  static const auto all = [] {
    std::vector<Hand> hands(Hand::kCount);
    for (int number = 0; number < Hand::kCount; ++number) hands[number] = Hand::numbered(number);
    std::ranges::sort(hands, {}, [](const Hand& hand) { return hand.strength(); });
    return hands;
  }();
  return all;
}

const HandPairOdds& odds_of(int own, int other) {
  static const auto all = [] {
    constexpr double kWaysFromTheRest = 3654;  // three cards of 29
    std::vector<HandPairOdds> odds(std::size_t{Hand::kCount} * Hand::kCount);
    for (const Hand& first : hands_by_strength()) {
      for (const Hand& second : hands_by_strength()) {
        const double chance = first.ways() * second.ways_beside(first) / (Hand::kWays * kWaysFromTheRest);
        const int sign = first == second ? 0 : first.strength() > second.strength() ? 1 : -1;
        odds[first.number() * Hand::kCount + second.number()] = {chance, sign * chance};
      }
    }
    return odds;
  }();
  return all[own * Hand::kCount + other];
}

double winnings(const Strategy& own, const Strategy& other, StackDepth depth) {
  double sum = 0;
  for (int hand = 0; hand < Hand::kCount; ++hand) {
    for (int against = 0; against < Hand::kCount; ++against) {
      const auto [chance, edge] = odds_of(hand, against);
      for (const WeightedReply& mine : own[hand]) {
        for (const WeightedReply& theirs : other[against]) {
          const double gain = mine.bid > theirs.limit   ? chance * theirs.bid
                              : theirs.bid > mine.limit ? -chance * mine.bid
                                                        : edge * std::max(mine.bid, theirs.bid);
          sum += mine.chance * theirs.chance * gain;
        }
      }
    }
  }
  return sum / depth.stake;
}

}  // namespace liga::coach
