// Looks eight moves ahead with alpha-beta search, and values a position by the empty cells that would complete a four.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>

namespace {

// A set of cells has seven bits for each column, from the bottom. The seventh stays clear, so no line wraps round.
using Cells = std::uint64_t;

constexpr Cells kBottomRow = 0x40810204081;
constexpr Cells kBoard = kBottomRow * 63;
constexpr int kMiddleFirst[] = {3, 2, 4, 1, 5, 0, 6};
constexpr int kDepth = 8;
constexpr int kWin = 1000;

Cells cells_of(int column) { return Cells{63} << (7 * column); }
Cells playable(Cells taken) { return (taken + kBottomRow) & kBoard; }

// Returns the empty cells that would give these discs four in a line.
Cells threats(Cells discs, Cells taken) {
  Cells found = 0;
  for (const int step : {1, 6, 7, 8}) {
    const Cells two_before = (discs << step) & (discs << 2 * step);
    const Cells two_after = (discs >> step) & (discs >> 2 * step);
    found |= two_before & ((discs << 3 * step) | (discs >> step));
    found |= two_after & ((discs >> 3 * step) | (discs << step));
  }
  return found & kBoard & ~taken;
}

int promise(Cells discs, Cells taken) {
  return 4 * __builtin_popcountll(threats(discs, taken)) + __builtin_popcountll(discs & cells_of(3));
}

// Returns the value of the position for the owner of `mine`, who is to move. A quicker win is worth more.
int value(Cells mine, Cells theirs, int depth, int alpha, int beta) {
  const Cells taken = mine | theirs;
  const Cells moves = playable(taken);
  if (moves == 0) return 0;
  if ((threats(mine, taken) & moves) != 0) return kWin + depth;
  if (depth == 0) return promise(mine, taken) - promise(theirs, taken);
  for (const int column : kMiddleFirst) {
    const Cells move = moves & cells_of(column);
    if (move != 0) alpha = std::max(alpha, -value(theirs, mine | move, depth - 1, -beta, -alpha));
    if (alpha >= beta) break;
  }
  return alpha;
}

int choose(Cells mine, Cells theirs) {
  const Cells taken = mine | theirs;
  int best_column = 0;
  int best = -2 * kWin;
  for (const int column : kMiddleFirst) {
    const Cells move = playable(taken) & cells_of(column);
    if (move == 0) continue;
    if ((move & threats(mine, taken)) != 0) return column;
    const int worth = -value(theirs, mine | move, kDepth - 1, -2 * kWin, -best);
    if (worth > best) {
      best = worth;
      best_column = column;
    }
  }
  return best_column;
}

// The line has the rows from the top, each with seven cells and a space.
Cells discs_in(const std::string& line, char disc) {
  Cells found = 0;
  for (int row = 0; row < 6; ++row) {
    for (int column = 0; column < 7; ++column) {
      if (line[8 * row + column] == disc) found |= Cells{1} << (7 * column + 5 - row);
    }
  }
  return found;
}

}  // namespace

int main() {
  for (std::string line; std::getline(std::cin, line);) {
    std::cout << 1 + choose(discs_in(line, 'x'), discs_in(line, 'o')) << std::endl;
  }
}
