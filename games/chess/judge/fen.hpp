// Positions as text, in Forsyth-Edwards notation (FEN).
#pragma once

#include <algorithm>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

#include "notation.hpp"
#include "position.hpp"

namespace chess {

constexpr std::string_view kPieces = "KQRBNPkqrbnp";
constexpr const char* kUsualStart = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

inline std::string fen(const Position& position) {
  std::string text;
  for (int rank = 7; rank >= 0; --rank) {
    for (int file = 0; file < 8; ++file) {
      const char piece = position.board[8 * rank + file];
      if (piece == kEmpty && file > 0 && position.board[8 * rank + file - 1] == kEmpty) {
        ++text.back();
      } else {
        text += piece == kEmpty ? '1' : piece;
      }
    }
    text += rank > 0 ? '/' : ' ';
  }
  text += position.mover == kWhite ? "w " : "b ";
  for (std::size_t i = 0; i < kCastlings.size(); ++i) {
    if (position.may_castle[i]) text += kCastlings[i].letter;
  }
  text += text.back() == ' ' ? "- " : " ";
  text += position.en_passant == kNoSquare ? "-" : square_name(position.en_passant);
  return text + ' ' + std::to_string(position.quiet_plies) + ' ' + std::to_string(position.move_number);
}

inline void require_of_fen(bool holds, const char* rule) {
  if (!holds) throw std::invalid_argument(std::string("the FEN is not valid: ") + rule);
}

inline void read_pieces(const std::string& field, Position& position) {
  std::string rows;
  for (const char letter : field) {
    const bool is_gap = letter >= '1' && letter <= '8';
    require_of_fen(is_gap || letter == '/' || kPieces.find(letter) != std::string_view::npos, "a piece is unknown");
    rows.append(is_gap ? letter - '0' : 1, is_gap ? kEmpty : letter);
  }
  require_of_fen(rows.size() == 71 && std::count(rows.begin(), rows.end(), '/') == 7, "it needs 8 ranks of 8 squares");
  for (int square = 0; square < 64; ++square) {
    const char piece = position.board[square] = rows[9 * (7 - rank_of(square)) + file_of(square)];
    require_of_fen(piece != '/', "it needs 8 ranks of 8 squares");
    require_of_fen(kind_of(piece) != 'p' || (square >= 8 && square < 56), "a pawn is on the first or the last rank");
    if (kind_of(piece) == 'k') position.kings[piece == 'K' ? kWhite : kBlack] = square;
  }
  for (const char king : {'K', 'k'}) {
    require_of_fen(std::count(rows.begin(), rows.end(), king) == 1, "each side needs one king");
  }
}

inline void read_castling(const std::string& field, Position& position) {
  require_of_fen(field == "-" || field.find_first_not_of("KQkq") == std::string::npos, "a right to castle is unknown");
  for (std::size_t i = 0; i < kCastlings.size(); ++i) {
    const Castling& castling = kCastlings[i];
    position.may_castle[i] = field.find(castling.letter) != std::string::npos;
    const bool is_at_home =
        position.kings[castling.colour] == castling.king && position.has(castling.rook, piece_of(castling.colour, 'r'));
    require_of_fen(is_at_home || !position.may_castle[i], "a king or a rook that may castle has moved");
  }
}

inline void read_en_passant(const std::string& field, Position& position) {
  const int ahead = 8 * forward(position.mover);
  for (int file = 0; file < 8; ++file) {
    const int square = file + (position.mover == kWhite ? 40 : 16);
    if (field == square_name(square) && position.has(square, kEmpty) &&
        position.has(square - ahead, piece_of(other(position.mover), 'p'))) {
      position.en_passant = square;
    }
  }
  require_of_fen(field == "-" || position.en_passant != kNoSquare, "no pawn has passed the en passant square");
}

// The two counters at the end may be left out. Throws std::invalid_argument for a position that cannot be played.
inline Position read_fen(const std::string& text) {
  std::istringstream fields(text);
  std::string pieces;
  std::string mover;
  std::string castling;
  std::string en_passant;
  fields >> pieces >> mover >> castling >> en_passant;
  require_of_fen(!fields.fail(), "it needs at least four fields");
  require_of_fen(mover == "w" || mover == "b", "the side to move must be w or b");

  Position position;
  position.mover = mover == "w" ? kWhite : kBlack;
  read_pieces(pieces, position);
  read_castling(castling, position);
  read_en_passant(en_passant, position);
  fields >> position.quiet_plies >> position.move_number;
  require_of_fen(position.quiet_plies >= 0 && position.quiet_plies <= 100, "the count of quiet plies is out of range");
  require_of_fen(position.move_number >= 1 && position.move_number <= 10000, "the move's number is out of range");
  require_of_fen(!is_in_check(position, other(position.mover)), "the side that is not to move is in check");
  return position;
}

}  // namespace chess
