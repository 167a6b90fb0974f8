#include "liga/games/blef/hand.hpp"

#include <algorithm>

namespace liga::games::blef {
namespace {

constexpr int kCopies = 4;

constexpr auto kPack = [] {
  std::array<std::uint8_t, std::size_t{kRanks} * kCopies> pack{};
  for (std::size_t place = 0; place < pack.size(); ++place)
    pack[place] = static_cast<std::uint8_t>(place / kCopies + 1);
  return pack;
}();

std::array<int, 3> ranks_of(const Hand& hand) {
  return {rank_of(hand.cards()[0]), rank_of(hand.cards()[1]), rank_of(hand.cards()[2])};
}

int number_of(const std::array<int, 3>& ranks) {
  const auto [low, middle, top] = ranks;
  return (top - 1) * top * (top + 1) / 6 + (middle - 1) * middle / 2 + low - 1;
}

int strength_of(const std::array<int, 3>& ranks, Hand::Kind kind) {
  const auto [low, middle, top] = ranks;
  // The middle card always belongs to a pair.
  const int among_equals =
      kind == Hand::Kind::pair ? 10 * middle + (low + top - middle) : 100 * top + 10 * middle + low;
  return 1000 * static_cast<int>(kind) + among_equals;
}

int ways_to_draw(const Hand& hand, std::span<const Card> gone) {
  int ways = 1;
  int copy = 0;
  for (std::size_t i = 0; i < hand.cards().size(); ++i) {
    const Card card = hand.cards()[i];
    copy = i > 0 && card == hand.cards()[i - 1] ? copy + 1 : 0;
    ways = ways * (kCopies - static_cast<int>(std::ranges::count(gone, card)) - copy) / (copy + 1);
  }
  return ways;
}

}  // namespace

Hand::Hand(Card first, Card second, Card third)
    : cards_{std::min({first, second, third}),
             std::max(std::min(first, second), std::min(std::max(first, second), third)),
             std::max({first, second, third})},
      number_(static_cast<std::uint8_t>(number_of(ranks_of(*this)))),
      strength_(static_cast<std::int16_t>(strength_of(ranks_of(*this), kind()))) {}

Hand Hand::of(int digits) {
  return {static_cast<Card>(digits / 100), static_cast<Card>(digits / 10 % 10), static_cast<Card>(digits % 10)};
}

Hand Hand::numbered(int number) {
  static const auto all = [] {
    std::array<Hand, kCount> hands;
    for (int top = 1; top <= kRanks; ++top) {
      for (int middle = 1; middle <= top; ++middle) {
        for (int low = 1; low <= middle; ++low) {
          const Hand hand = of(100 * low + 10 * middle + top);
          hands[hand.number()] = hand;
        }
      }
    }
    return hands;
  }();
  return all[number];
}

Hand::Kind Hand::kind() const {
  const auto [low, middle, top] = ranks_of(*this);
  if (low == top) return Kind::three_of_a_kind;
  if (low == middle || middle == top) return Kind::pair;
  return top == low + 2 ? Kind::straight : Kind::nothing;
}

int Hand::digits() const {
  const auto [low, middle, top] = ranks_of(*this);
  return 100 * low + 10 * middle + top;
}

int Hand::ways() const { return ways_to_draw(*this, {}); }

int Hand::ways_beside(const Hand& other) const { return ways_to_draw(*this, other.cards()); }

std::array<Hand, 2> deal_hands(const Shuffler& shuffler, int deal, int leg) {
  auto pack = kPack;
  shuffler.shuffle(deal, pack, 6);
  const Hand first(Card{pack[0]}, Card{pack[1]}, Card{pack[2]});
  const Hand second(Card{pack[3]}, Card{pack[4]}, Card{pack[5]});
  if (leg == 1) return {first, second};
  return {second, first};
}

}  // namespace liga::games::blef
