// The first moves of a game, which come from the seed so that engines without chance do not repeat one game.
#pragma once

#include <algorithm>
#include <iterator>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>

#include "book.hpp"
#include "game.hpp"
#include "moves.hpp"
#include "notation.hpp"
#include "position.hpp"

namespace chess {

// The standard fixes this generator's numbers, but not those of its distributions, so a remainder picks from a list.
using Chance = std::mt19937;

// Plays a line of the book from the usual start, and returns its name.
inline std::string play_book_line(Game& game, Chance& chance) {
  const Opening& opening = kBook[chance() % std::size(kBook)];
  std::istringstream words(opening.moves);
  for (std::string word; words >> word;) {
    const Moves& legal = game.legal();
    const auto move =
        std::find_if(legal.begin(), legal.end(), [&](Move each) { return san(game.position(), legal, each) == word; });
    if (move == legal.end()) throw std::logic_error("the book has the illegal move " + word + " in " + opening.name);
    game.play(*move);
  }
  return opening.name;
}

inline int worth_of(char piece) {
  switch (kind_of(piece)) {
    case 'p':
      return 1;
    case 'n':
    case 'b':
      return 3;
    case 'r':
      return 5;
    case 'q':
      return 9;
    default:
      return 0;
  }
}

// Returns whether the side to move can take something that is undefended, or worth more than the piece that takes it.
inline bool can_win_material(const Position& position) {
  const Moves moves = legal_moves(position);
  return std::any_of(moves.begin(), moves.end(), [&](Move move) {
    const int taken = worth_of(position.board[move.to]);
    return taken > 0 && (taken > worth_of(position.board[move.from]) ||
                         !is_attacked(after(position, move), move.to, other(position.mover)));
  });
}

// A calm move captures nothing, gives no check, keeps the rights to castle, and leaves nothing plainly to be won.
inline bool is_calm(const Position& position, Move move) {
  const Position next = after(position, move);
  const bool spoils_castling = next.may_castle != position.may_castle && !is_castling(position, move);
  return !is_capture(position, move) && !spoils_castling && !is_in_check(next, next.mover) && !can_win_material(next);
}

// Stops early in a position that has no calm move.
inline void play_random_plies(Game& game, int plies, Chance& chance) {
  for (Moves untried = game.legal(); plies > 0 && !untried.empty();) {
    Move& move = untried[chance() % untried.size()];
    if (is_calm(game.position(), move)) {
      game.play(move);
      untried = game.legal();
      --plies;
    } else {
      move = untried.back();
      untried.pop_back();
    }
  }
}

}  // namespace chess
