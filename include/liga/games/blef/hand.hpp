#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "liga/core/shuffler.hpp"

namespace liga::games::blef {

// A rank, from 1 to 8. Blef has no suits.
enum class Card : std::uint8_t {};

constexpr int kRanks = 8;
constexpr int rank_of(Card card) { return static_cast<int>(card); }

// Three cards in rising order. A hand is a plain value that any thread may use. Its arguments are not checked.
class Hand {
 public:
  enum class Kind { nothing, pair, straight, three_of_a_kind };
  // The number of different hands.
  static constexpr int kCount = 120;
  // The number of ways to draw three cards from the pack of 32.
  static constexpr int kWays = 4960;

  // Makes the hand of three ones.
  Hand() : Hand(Card{1}, Card{1}, Card{1}) {}
  // Takes the cards in any order.
  Hand(Card first, Card second, Card third);
  // Makes a hand from its ranks as digits, such as 377.
  static Hand of(int digits);
  // Returns the hand with this number(), which must be below kCount.
  static Hand numbered(int number);

  [[nodiscard]] const std::array<Card, 3>& cards() const { return cards_; }
  // The hand's index in the order 111, 112, 122, 222, 113 and so on. Stored deals depend on this order.
  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] Kind kind() const;
  // The strength is larger for the better hand, and equal only for equal hands.
  [[nodiscard]] int strength() const { return strength_; }
  // Returns the ranks as digits, such as 377.
  [[nodiscard]] int digits() const;
  // These two count the ways to draw this hand from a full pack, and from a pack that lacks the cards of `other`.
  [[nodiscard]] int ways() const;
  [[nodiscard]] int ways_beside(const Hand& other) const;

  bool operator==(const Hand&) const = default;

 private:
  std::array<Card, 3> cards_;
  std::uint8_t number_;
  std::int16_t strength_;
};

// Returns each seat's hand in deal number `deal`. The second leg swaps the two hands.
std::array<Hand, 2> deal_hands(const Shuffler& shuffler, int deal, int leg);

constexpr std::string_view name_of(Hand::Kind kind) {
  return std::array{"nothing", "pair", "straight", "three"}[static_cast<std::size_t>(kind)];
}

}  // namespace liga::games::blef
