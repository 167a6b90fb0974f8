// A game so far: its positions, its moves, and the moves that are legal now.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "moves.hpp"
#include "notation.hpp"
#include "position.hpp"

namespace chess {

struct PlayedMove {
  Move move;
  std::string san;
};

class Game {
 public:
  explicit Game(const Position& start) { enter(start); }

  // The move must be one of legal().
  void play(Move move) {
    played_.push_back({move, san(position(), legal_, move)});
    uci_moves_ += ' ' + uci(move);
    enter(after(position(), move));
  }

  [[nodiscard]] const Position& position() const { return positions_.back(); }
  [[nodiscard]] const Moves& legal() const { return legal_; }
  // Each move was played in the position that has the same index.
  [[nodiscard]] const std::vector<Position>& positions() const { return positions_; }
  [[nodiscard]] const std::vector<PlayedMove>& played() const { return played_; }
  // Returns all the moves so far, with a space before each.
  [[nodiscard]] const std::string& uci_moves() const { return uci_moves_; }

 private:
  void enter(Position position) {
    legal_ = legal_moves(position);
    // For the rule of repetition, a capture en passant sets a position apart only if it can be played.
    if (std::none_of(legal_.begin(), legal_.end(), [&](Move move) { return is_en_passant(position, move); })) {
      position.en_passant = kNoSquare;
    }
    positions_.push_back(position);
  }

  std::vector<Position> positions_;
  std::vector<PlayedMove> played_;
  std::string uci_moves_;
  Moves legal_;
};

}  // namespace chess
