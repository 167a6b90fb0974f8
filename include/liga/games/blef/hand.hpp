#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "liga/core/shuffler.hpp"

namespace liga::games::blef {

// A rank, from 1 to 8. Blef has no suits.
enum class Card : std::uint8_t {};

constexpr int kRanks = 8;
constexpr int rank_of(Card card) { return static_cast<int>(card); }

// Three cards in rising order.
class Hand {
 public:
  enum class Kind { nothing, pair, straight, three_of_a_kind };
  // How many different hands there are.
  static constexpr int kCount = 120;
  // To draw three cards from 32.
  static constexpr int kWays = 4960;

  // 111.
  Hand() : Hand(Card{1}, Card{1}, Card{1}) {}
  // In any order.
  Hand(Card first, Card second, Card third);
  // From the ranks as digits, such as 377.
  static Hand of(int digits);
  // `number` is below kCount.
  static Hand numbered(int number);

  [[nodiscard]] const std::array<Card, 3>& cards() const { return cards_; }
  // Its place among all hands in the order 111, 112, 122, 222, 113 and so on. Stored deals depend on this order.
  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] Kind kind() const;
  // Larger for the better hand, and equal only for equal hands.
  [[nodiscard]] int strength() const { return strength_; }
  // 377.
  [[nodiscard]] int digits() const;
  // In how many of the kWays it can be drawn from a full pack, or from one that `other` has been drawn from.
  [[nodiscard]] int ways() const;
  [[nodiscard]] int ways_beside(const Hand& other) const;

  bool operator==(const Hand&) const = default;

 private:
  std::array<Card, 3> cards_;
  std::uint8_t number_;
  std::int16_t strength_;
};

// The hands of deal `deal`, by seat. The second leg swaps them.
std::array<Hand, 2> deal_hands(const Shuffler& shuffler, int deal, int leg);

}  // namespace liga::games::blef
