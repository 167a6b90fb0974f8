#pragma once

// Plays a trick-taking game's dealer by hand.

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <functional>

#include "support/chance.hpp"
#include "support/play.hpp"
#include "tricks/trick_dealer.hpp"

namespace liga::test {

inline std::size_t due(const games::Dealer& dealer) { return std::countr_zero(dealer.due().to_ulong()); }

inline std::string question(const games::Dealer& dealer) {
  std::string line;
  dealer.ask(games::seat_at(due(dealer)), {}, line);
  return line;
}

inline std::vector<std::string> moves(const games::Dealer& dealer) { return last_list(question(dealer)); }

// Why it does not take this answer, if it does not.
inline std::optional<FaultKind> refusal(games::Dealer& dealer, std::string line) {
  const auto violation = dealer.answer(games::seat_at(due(dealer)), line);
  return violation ? std::optional(violation->kind) : std::nullopt;
}

// Legal moves, with spaces between.
inline void make(games::Dealer& dealer, std::string_view script) {
  for (const std::string_view move : split(trim(script), ' ')) {
    ASSERT_EQ(refusal(dealer, std::string(move)), std::nullopt) << move << " in " << script;
    dealer.advance();
  }
}

// At random, to the end of the deal.
inline void play_out(games::Dealer& dealer, int seed, const std::function<void()>& before_each_move) {
  for (Chance chance(seed); !dealer.wants_cards();) {
    before_each_move();
    const std::vector<std::string> legal = moves(dealer);
    make(dealer, legal[chance.below(std::ssize(legal))]);
  }
}

// In the question to a bot, and in the view for a person.
inline void expect_nothing_hidden_is_shown(const games::tricks::TrickDealer& dealer, std::size_t seat) {
  const std::string asked = question(dealer);
  const std::string shown = dealer.view(games::seat_at(seat), games::tricks::Words(6), Locale::en).dump();
  const std::vector<games::Card> played = games::tricks::cards_in(dealer.tricks(), 0);
  for (std::uint8_t number = 0; number < games::kPackSize; ++number) {
    const games::Card card{number};
    const bool is_own = std::ranges::count(dealer.hands()[seat], card) != 0;
    const bool is_known = is_own || std::ranges::count(played, card) != 0;
    EXPECT_EQ(contains(asked, " " + text_of(card)), is_known) << text_of(card) << " in " << asked;
    const bool is_shown = contains(shown, '"' + text_of(card) + '"');
    EXPECT_TRUE(is_shown ? is_known : !is_own) << text_of(card) << " in " << shown;
  }
}

}  // namespace liga::test
