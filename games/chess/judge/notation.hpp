// Moves as text: in the long form of UCI, such as g1f3, and in standard algebraic notation (SAN), such as Nf3.
#pragma once

#include <string>

#include "moves.hpp"
#include "position.hpp"

namespace chess {

inline char file_letter(int square) { return static_cast<char>('a' + file_of(square)); }
inline char rank_digit(int square) { return static_cast<char>('1' + rank_of(square)); }
inline std::string square_name(int square) { return {file_letter(square), rank_digit(square)}; }

inline std::string uci(Move move) {
  std::string text = {file_letter(move.from), rank_digit(move.from), file_letter(move.to), rank_digit(move.to)};
  if (move.promotion != 0) text += move.promotion;
  return text;
}

// Returns as much of a move's first square as tells it from the moves of like pieces to the same square.
inline std::string origin(const Position& position, const Moves& legal, Move move) {
  bool has_rival = false;
  bool shares_file = false;
  bool shares_rank = false;
  for (const Move rival : legal) {
    if (rival.to != move.to || rival.from == move.from) continue;
    if (position.board[rival.from] != position.board[move.from]) continue;
    has_rival = true;
    shares_file |= file_of(rival.from) == file_of(move.from);
    shares_rank |= rank_of(rival.from) == rank_of(move.from);
  }
  if (!has_rival) return "";
  if (!shares_file) return {file_letter(move.from)};
  if (!shares_rank) return {rank_digit(move.from)};
  return square_name(move.from);
}

// `legal` holds all the legal moves of the position, and the move is one of them.
inline std::string san(const Position& position, const Moves& legal, Move move) {
  const char kind = kind_of(position.board[move.from]);
  std::string text;
  if (is_castling(position, move)) {
    text = move.to > move.from ? "O-O" : "O-O-O";
  } else {
    if (kind != 'p') text = piece_of(kWhite, kind) + origin(position, legal, move);
    if (is_capture(position, move)) text += kind == 'p' ? std::string{file_letter(move.from), 'x'} : "x";
    text += square_name(move.to);
    if (move.promotion != 0) text += {'=', piece_of(kWhite, move.promotion)};
  }
  const Position next = after(position, move);
  if (is_in_check(next, next.mover)) text += legal_moves(next).empty() ? '#' : '+';
  return text;
}

}  // namespace chess
