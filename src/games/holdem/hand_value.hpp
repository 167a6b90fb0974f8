#pragma once

#include <cstdint>

#include "liga/games/cards.hpp"

namespace liga::games::holdem {

// A set of cards: 13 bits for each suit.
using CardSet = std::uint64_t;

constexpr CardSet set_of(Card card) { return CardSet{1} << static_cast<int>(card); }

enum class Category : std::uint8_t {
  high_card,
  one_pair,
  two_pair,
  three_of_a_kind,
  straight,
  flush,
  full_house,
  four_of_a_kind,
  straight_flush
};

// Larger for the better hand, and equal only for hands that split a pot.
enum class HandValue : std::uint32_t {};

// Of the best five among five to seven cards.
HandValue value_of(CardSet cards);

constexpr Category category_of(HandValue value) {
  return static_cast<Category>(static_cast<std::uint32_t>(value) >> 26);
}

// "TWO_PAIR"
std::string_view name_of(Category category);

}  // namespace liga::games::holdem
