#pragma once

#include <string>

#include "holdem/deal.hpp"
#include "liga/games/game.hpp"

namespace liga::games::holdem {

// The bytes that pass between the dealer and a bot.

// 1111 for the first seat, up to 8888.
constexpr int id_of(std::size_t seat) { return 1111 * (static_cast<int>(seat) + 1); }

Tcp contest_network();

// Each of these is one block.
std::string seat_block(const Deal& deal, Variant variant);
std::string blind_block(const Deal& deal);
std::string hold_block(const Player& player);
// The cards that have just been dealt.
std::string board_block(const Deal& deal);
// `tag` is "inquire" or "notify".
void put_snapshot(std::string& out, std::string_view tag, const Deal& deal, std::size_t place);
std::string showdown_block(const Deal& deal);
std::string pot_win_block(const Deal& deal);
constexpr std::string_view kGameOver = "game-over \n";

// Nothing for text that has no move in it, which the dealer takes as a fold.
std::optional<Wish> read_reply(std::string_view bytes);

struct Registration {
  std::optional<RuleViolation> violation;
  bool wants_notifies = false;
};
Registration read_registration(std::string_view bytes, std::size_t seat, Variant variant);

}  // namespace liga::games::holdem
