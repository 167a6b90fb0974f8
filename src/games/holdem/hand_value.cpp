#include "holdem/hand_value.hpp"

#include <array>
#include <bit>

namespace liga::games::holdem {
namespace {

// A set of ranks has one bit for each rank, with the ace highest.
using Ranks = std::uint32_t;
constexpr Ranks kEveryRank = 0x1FFF;

// This table counts the bits of each set, since not every x86-64 processor has an instruction for that.
constexpr auto kCounts = [] {
  std::array<std::uint8_t, kEveryRank + 1> counts{};
  for (Ranks ranks = 0; ranks <= kEveryRank; ++ranks) counts[ranks] = static_cast<std::uint8_t>(std::popcount(ranks));
  return counts;
}();

Ranks highest(Ranks ranks, int count) {
  for (int extra = kCounts[ranks] - count; extra > 0; --extra) ranks &= ranks - 1;
  return ranks;
}

// Returns a bit that rises with the top card of the best straight, or 0 for none. The ace also ranks below the two.
Ranks straight_in(Ranks ranks) {
  const Ranks row = ranks << 1 | ranks >> 12;
  return std::bit_floor(row & row >> 1 & row >> 2 & row >> 3 & row >> 4);
}

HandValue value(Category category, Ranks deciding, Ranks kickers = 0) {
  return HandValue{static_cast<std::uint32_t>(category) << 26 | deciding << 13 | kickers};
}

}  // namespace

HandValue value_of(CardSet cards) {
  using enum Category;
  Ranks once = 0;
  Ranks twice = 0;
  Ranks thrice = 0;
  Ranks four_times = 0;
  for (int shift = 0; shift < kPackSize; shift += 13) {
    const Ranks suit = cards >> shift & kEveryRank;
    // Seven cards cannot hold a flush and a full house or four of a kind too.
    if (kCounts[suit] >= 5)
      return straight_in(suit) != 0 ? value(straight_flush, straight_in(suit)) : value(flush, highest(suit, 5));
    four_times |= thrice & suit;
    thrice |= twice & suit;
    twice |= once & suit;
    once |= suit;
  }
  if (four_times != 0) return value(four_of_a_kind, four_times, std::bit_floor(once ^ four_times));
  const Ranks three = std::bit_floor(thrice);
  if (three != 0 && twice != three) return value(full_house, three, std::bit_floor(twice ^ three));
  if (const Ranks top = straight_in(once)) return value(straight, top);
  if (three != 0) return value(three_of_a_kind, three, highest(once ^ three, 2));
  const Ranks pairs = highest(twice, 2);
  return value(static_cast<Category>(kCounts[pairs]), pairs, highest(once ^ pairs, 5 - 2 * kCounts[pairs]));
}

std::string_view name_of(Category category) {
  constexpr std::array<std::string_view, 9> kNames = {"HIGH_CARD",       "ONE_PAIR",       "TWO_PAIR",
                                                      "THREE_OF_A_KIND", "STRAIGHT",       "FLUSH",
                                                      "FULL_HOUSE",      "FOUR_OF_A_KIND", "STRAIGHT_FLUSH"};
  return kNames[static_cast<std::size_t>(category)];
}

}  // namespace liga::games::holdem
