// Counts the sequences of legal moves of a given length, with the chess judge's move generator. Usage: perft DEPTH FEN
#include <cstdint>
#include <iostream>
#include <string>

#include "../../games/chess/judge/fen.hpp"
#include "../../games/chess/judge/moves.hpp"

namespace {

std::uint64_t perft(const chess::Position& position, int depth) {
  const chess::Moves moves = chess::legal_moves(position);
  if (depth == 1) return moves.size();
  std::uint64_t count = 0;
  for (const chess::Move move : moves) count += perft(chess::after(position, move), depth - 1);
  return count;
}

}  // namespace

int main(int count, char** words) {
  if (count != 3) return 2;
  std::cout << perft(chess::read_fen(words[2]), std::stoi(words[1])) << '\n';
}
