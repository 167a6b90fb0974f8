// The move generator.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "position.hpp"

namespace chess {

using Moves = std::vector<Move>;

template <std::size_t Count>
void add_steps(const Position& position, int from, const std::array<Step, Count>& steps, bool slides, Moves& moves) {
  for (const Step step : steps) {
    int to = shifted(from, step);
    for (; slides && position.has(to, kEmpty); to = shifted(to, step)) moves.push_back({from, to});
    if (to != kNoSquare && !belongs_to(position.mover, position.board[to])) moves.push_back({from, to});
  }
}

inline void add_pawn_move(int from, int to, Moves& moves) {
  if (rank_of(to) == 0 || rank_of(to) == 7) {
    for (const char kind : {'q', 'r', 'b', 'n'}) moves.push_back({from, to, kind});
  } else {
    moves.push_back({from, to});
  }
}

inline void add_pawn_moves(const Position& position, int from, Moves& moves) {
  const int ahead = forward(position.mover);
  if (position.has(from + 8 * ahead, kEmpty)) {
    add_pawn_move(from, from + 8 * ahead, moves);
    const bool is_at_home = rank_of(from) == (position.mover == kWhite ? 1 : 6);
    if (is_at_home && position.has(from + 16 * ahead, kEmpty)) moves.push_back({from, from + 16 * ahead});
  }
  for (const int side : {-1, 1}) {
    const int to = shifted(from, {side, ahead});
    if (to == kNoSquare) continue;
    if (to == position.en_passant || belongs_to(other(position.mover), position.board[to])) {
      add_pawn_move(from, to, moves);
    }
  }
}

// The square on which the king lands is tested later, as for any move of the king.
inline void add_castlings(const Position& position, Moves& moves) {
  for (std::size_t i = 0; i < kCastlings.size(); ++i) {
    const Castling& castling = kCastlings[i];
    if (!position.may_castle[i] || castling.colour != position.mover) continue;
    const auto [left, right] = std::minmax(castling.king, castling.rook);
    const bool is_clear =
        std::all_of(&position.board[left + 1], &position.board[right], [](char piece) { return piece == kEmpty; });
    if (is_clear && !is_in_check(position, position.mover) &&
        !is_attacked(position, castling.rook_to, other(position.mover))) {
      moves.push_back({castling.king, castling.king_to});
    }
  }
}

inline void add_moves_from(const Position& position, int from, Moves& moves) {
  const char kind = kind_of(position.board[from]);
  if (kind == 'p') return add_pawn_moves(position, from, moves);
  if (kind == 'n') return add_steps(position, from, kJumps, false, moves);
  if (kind != 'b') add_steps(position, from, kStraight, kind != 'k', moves);
  if (kind != 'r') add_steps(position, from, kDiagonal, kind != 'k', moves);
  if (kind == 'k') add_castlings(position, moves);
}

inline bool share_a_line(int square, int another) {
  const int files = std::abs(file_of(square) - file_of(another));
  const int ranks = std::abs(rank_of(square) - rank_of(another));
  return files == 0 || ranks == 0 || files == ranks;
}

inline Moves legal_moves(const Position& position) {
  const Colour mover = position.mover;
  Moves moves;
  moves.reserve(64);
  for (int from = 0; from < 64; ++from) {
    if (belongs_to(mover, position.board[from])) add_moves_from(position, from, moves);
  }
  // Most moves need no trial, since a piece that shares no line with its king cannot uncover it.
  const bool is_checked = is_in_check(position, mover);
  const auto leaves_check = [&](Move move) {
    const bool is_risky = is_checked || share_a_line(move.from, position.kings[mover]) || is_en_passant(position, move);
    return is_risky && is_in_check(after(position, move), mover);
  };
  moves.erase(std::remove_if(moves.begin(), moves.end(), leaves_check), moves.end());
  return moves;
}

}  // namespace chess
