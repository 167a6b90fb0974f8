// The picture of a position that Liga draws in a replay.
#pragma once

#include <nlohmann/json.hpp>

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "fen.hpp"
#include "game.hpp"
#include "pgn.hpp"

namespace chess {

using Json = nlohmann::json;

// These are in the order of kPieces.
constexpr std::array<std::string_view, 12> kGlyphs = {"♔", "♕", "♖", "♗", "♘", "♙", "♚", "♛", "♜", "♝", "♞", "♟"};

// Returns the last move with its number, such as "12... Nf6", or nothing before the first.
inline std::string last_move(const Game& game) {
  if (game.played().empty()) return "";
  return move_label(game.positions()[game.played().size() - 1]) + ' ' + game.played().back().san;
}

inline Json frame(const Game& game, Json caption) {
  Json picture;
  Json& rows = picture["board"];
  for (int rank = 7; rank >= 0; --rank) {
    std::string row;
    for (int file = 0; file < 8; ++file) {
      const char piece = game.position().board[8 * rank + file];
      row += piece == kEmpty ? "." : kGlyphs[kPieces.find(piece)];
    }
    rows.emplace_back(std::move(row));
  }
  picture["look"] = "checkered";
  picture["columns"] = "abcdefgh";
  picture["rows"] = "87654321";
  picture["text"] = std::move(caption);
  if (!game.played().empty()) {
    const Move move = game.played().back().move;
    for (const int square : {move.from, move.to}) picture["marks"].push_back({7 - rank_of(square), file_of(square)});
  }
  return picture;
}

}  // namespace chess
