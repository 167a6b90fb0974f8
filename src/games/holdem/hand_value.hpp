#pragma once

#include <cstdint>

#include "liga/games/cards.hpp"

namespace liga::games::holdem {

// A set of cards, with 13 bits for each suit.
using CardSet = std::uint64_t;

constexpr CardSet set_of(Card card) { return CardSet{1} << static_cast<int>(card); }

constexpr CardSet set_of(std::span<const Card> cards) {
  CardSet set = 0;
  for (const Card card : cards) set |= set_of(card);
  return set;
}

// clang-format off
enum class Category : std::uint8_t {
  high_card, one_pair, two_pair, three_of_a_kind, straight, flush, full_house, four_of_a_kind, straight_flush
};
// clang-format on

// A value is larger for the better hand, and equal only for hands that split a pot.
enum class HandValue : std::uint32_t {};

// Returns the value of the best five cards in a set of five to seven.
HandValue value_of(CardSet cards);

constexpr Category category_of(HandValue value) {
  return static_cast<Category>(static_cast<std::uint32_t>(value) >> 26);
}

// Returns the protocol's name for a category, such as "TWO_PAIR".
std::string_view name_of(Category category);

}  // namespace liga::games::holdem
