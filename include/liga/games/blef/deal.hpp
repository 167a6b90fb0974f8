#pragma once

#include <array>
#include <chrono>
#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "liga/games/blef/hand.hpp"
#include "liga/games/state.hpp"
#include "liga/model/settings.hpp"

// The settings of Blef, and the rules of one deal. All types are plain values, and no function fails or keeps state, so
// any thread may use them.
namespace liga::games::blef {

struct Chips {
  std::int64_t count = 0;

  auto operator<=>(const Chips&) const = default;
  friend constexpr Chips operator+(Chips left, Chips right) { return {left.count + right.count}; }
  friend constexpr Chips operator-(Chips left, Chips right) { return {left.count - right.count}; }
};

// Each seat's chips.
using Stacks = std::array<Chips, 2>;

// Returns the smaller stack, which is the most that one deal can move.
inline Chips at_risk(const Stacks& stacks) { return std::min(stacks[0], stacks[1]); }

// The settings of a match.
struct Terms {
  static constexpr Chips kFewestChips{100};
  static constexpr Chips kMostChips{10000};

  Chips chips{1000};
  std::chrono::milliseconds time{5000};
  int deals = 1000;
  Chips stake{5};
  Chips stake_step{5};
  std::int64_t stake_every = 100;
  std::int64_t win_points = 2;
  std::int64_t draw_points = 1;

  static std::vector<Setting> definitions();
  static Terms from(const Settings& settings);

  // Returns the least bid in deal number `deal`.
  [[nodiscard]] Chips stake_in(int deal, const Stacks& stacks) const;
};

// A bot's reply as it was sent, with each number saturated at 64 bits.
struct Reply {
  Chips bid;
  Chips raise;

  // These two return the bid, and the bid plus the raise, when no more than `cap` can be played for.
  [[nodiscard]] Chips bid_within(Chips cap) const;
  [[nodiscard]] Chips limit_within(Chips cap) const;
  bool operator==(const Reply&) const = default;
};

// Who won a deal, and how. A blind win has no showdown. The numbers are stored, so they must not change.
enum class DealEnding : std::uint8_t { tie, first_at_showdown, second_at_showdown, first_blind, second_blind };

inline bool is_blind(DealEnding ending) { return ending >= DealEnding::first_blind; }
std::optional<Seat> winner_of(DealEnding ending);

// One deal, as it is stored. Each array is indexed by seat, and `told` is the time left that a seat was told.
struct Deal {
  std::array<Hand, 2> hands;
  std::array<Reply, 2> replies;
  std::array<std::chrono::milliseconds, 2> told{};
  DealEnding ending = DealEnding::tie;
};

// Decides how a deal ends. Both replies must be legal.
DealEnding decide(const std::array<Hand, 2>& hands, const std::array<Reply, 2>& replies, const Stacks& stacks);
// Moves the chips that the loser owes to the winner, and returns their number.
Chips settle(const Deal& deal, Stacks& stacks);

}  // namespace liga::games::blef
