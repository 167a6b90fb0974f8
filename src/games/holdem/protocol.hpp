#pragma once

#include <string>

#include "holdem/deal.hpp"
#include "liga/games/game.hpp"

namespace liga::games::holdem {

// Writes and reads the bytes that pass between the dealer and a bot.

// Returns a seat's id in the protocol, from 1111 for the first seat to 8888.
constexpr int id_of(std::size_t seat) { return 1111 * (static_cast<int>(seat) + 1); }

TcpTransport contest_network();

// Each of these functions makes one block of the protocol.
std::string seat_block(const Deal& deal, Variant variant);
std::string blind_block(const Deal& deal);
std::string hold_block(const Player& player);
// This block has only the cards that have just been turned up.
std::string board_block(const Deal& deal);
// Appends the players' chips and actions, for the player at `place`. `tag` is "inquire" or "notify".
void put_snapshot(std::string& out, std::string_view tag, const Deal& deal, std::size_t place);
std::string showdown_block(const Deal& deal);
std::string pot_win_block(const Deal& deal);
constexpr std::string_view kGameOver = "game-over \n";

// Returns nothing for text that has no move in it. The dealer takes such text as a fold.
std::optional<Decision> read_reply(std::string_view bytes);

struct Registration {
  std::optional<RuleViolation> violation;
  bool wants_notifies = false;
};
Registration read_registration(std::string_view bytes, std::size_t seat, Variant variant);

}  // namespace liga::games::holdem
