// A position of chess, which squares are attacked in it, and what a move does to it.
#pragma once

#include <array>
#include <cstdlib>

namespace chess {

// Squares run from 0 for a1 and 7 for h1 to 63 for h8. A piece is its letter in FEN, which is a capital for White.
constexpr int kNoSquare = -1;
constexpr char kEmpty = '.';

// A colour's value is also its seat.
enum Colour { kWhite, kBlack };

constexpr Colour other(Colour colour) { return colour == kWhite ? kBlack : kWhite; }
constexpr int file_of(int square) { return square % 8; }
constexpr int rank_of(int square) { return square / 8; }
constexpr int forward(Colour colour) { return colour == kWhite ? 1 : -1; }

// A kind of piece is its small letter.
constexpr char kind_of(char piece) { return static_cast<char>(piece | 0x20); }
constexpr char piece_of(Colour colour, char kind) { return colour == kWhite ? static_cast<char>(kind & ~0x20) : kind; }
constexpr bool belongs_to(Colour colour, char piece) { return piece != kEmpty && (piece < 'a') == (colour == kWhite); }

struct Step {
  int files;
  int ranks;
};

constexpr std::array<Step, 4> kStraight = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
constexpr std::array<Step, 4> kDiagonal = {{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
constexpr std::array<Step, 8> kJumps = {{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}};

// Returns kNoSquare for a step off the board.
constexpr int shifted(int square, Step step) {
  const int file = file_of(square) + step.files;
  const int rank = rank_of(square) + step.ranks;
  return file >= 0 && file < 8 && rank >= 0 && rank < 8 ? 8 * rank + file : kNoSquare;
}

struct Castling {
  char letter;
  Colour colour;
  int king;
  int rook;
  int king_to;
  int rook_to;
};

constexpr std::array<Castling, 4> kCastlings = {{{'K', kWhite, 4, 7, 6, 5},
                                                 {'Q', kWhite, 4, 0, 2, 3},
                                                 {'k', kBlack, 60, 63, 62, 61},
                                                 {'q', kBlack, 60, 56, 58, 59}}};

// Castling is written as the king's move.
struct Move {
  int from = 0;
  int to = 0;
  char promotion = 0;  // This is a kind of piece, or 0.
};

struct Position {
  std::array<char, 64> board{};
  std::array<int, 2> kings{};
  Colour mover = kWhite;
  std::array<bool, 4> may_castle{};  // These are in the order of kCastlings.
  int en_passant = kNoSquare;        // This is the square that a pawn has just passed over.
  int quiet_plies = 0;               // These are counted since the last capture or pawn's move.
  int move_number = 1;

  [[nodiscard]] bool has(int square, char piece) const { return square != kNoSquare && board[square] == piece; }
};

// Returns whether a king, a queen or a piece of the given kind attacks the square along one of these lines.
inline bool is_attacked_along(const Position& position, int square, Colour by, const std::array<Step, 4>& lines,
                              char kind) {
  for (const Step step : lines) {
    int from = shifted(square, step);
    if (from == position.kings[by]) return true;
    while (position.has(from, kEmpty)) from = shifted(from, step);
    if (position.has(from, piece_of(by, kind)) || position.has(from, piece_of(by, 'q'))) return true;
  }
  return false;
}

inline bool is_attacked(const Position& position, int square, Colour by) {
  for (const int side : {-1, 1}) {
    if (position.has(shifted(square, {side, -forward(by)}), piece_of(by, 'p'))) return true;
  }
  for (const Step jump : kJumps) {
    if (position.has(shifted(square, jump), piece_of(by, 'n'))) return true;
  }
  return is_attacked_along(position, square, by, kStraight, 'r') ||
         is_attacked_along(position, square, by, kDiagonal, 'b');
}

inline bool is_in_check(const Position& position, Colour colour) {
  return is_attacked(position, position.kings[colour], other(colour));
}

inline bool is_en_passant(const Position& position, Move move) {
  return move.to == position.en_passant && kind_of(position.board[move.from]) == 'p';
}

inline bool is_capture(const Position& position, Move move) {
  return position.board[move.to] != kEmpty || is_en_passant(position, move);
}

inline bool is_castling(const Position& position, Move move) {
  return move.from == position.kings[position.mover] && std::abs(move.to - move.from) == 2;
}

inline Position after(const Position& position, Move move) {
  const Colour mover = position.mover;
  const char kind = kind_of(position.board[move.from]);
  Position next = position;
  next.board[move.from] = kEmpty;
  next.board[move.to] = piece_of(mover, move.promotion != 0 ? move.promotion : kind);
  if (kind == 'k') next.kings[mover] = move.to;
  if (is_en_passant(position, move)) next.board[move.to - 8 * forward(mover)] = kEmpty;

  for (std::size_t i = 0; i < kCastlings.size(); ++i) {
    const Castling& castling = kCastlings[i];
    if (move.to == castling.king_to && is_castling(position, move)) {
      next.board[castling.rook] = kEmpty;
      next.board[castling.rook_to] = piece_of(mover, 'r');
    }
    if (move.from == castling.king || move.from == castling.rook || move.to == castling.rook) {
      next.may_castle[i] = false;
    }
  }

  next.en_passant = kind == 'p' && std::abs(move.to - move.from) == 16 ? (move.from + move.to) / 2 : kNoSquare;
  next.quiet_plies = kind == 'p' || is_capture(position, move) ? 0 : position.quiet_plies + 1;
  if (mover == kBlack) ++next.move_number;
  next.mover = other(mover);
  return next;
}

}  // namespace chess
