// A bot for Connect Four. Copy this file, and change choose().
// Try it with: liga match mybot.cpp house:random --game connect4
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

// Returns a column from 1 to 7 that has room.
// board[0] is the top row and board[5] the bottom one. A cell is 'x' (yours), 'o' (your opponent's) or '.' (empty).
int choose(const std::vector<std::string>& board) {
  for (const int column : {4, 3, 5, 2, 6, 1}) {
    if (board[0][column - 1] == '.') return column;
  }
  return 7;
}

int main() {
  // Random numbers start from the seed in the match's log, so that a match can be repeated.
  if (const char* seed = std::getenv("LIGA_SEED")) std::srand(std::strtoul(seed, nullptr, 10));

  // Each turn brings one line with the six rows.
  std::vector<std::string> board(6);
  while (std::cin >> board[0] >> board[1] >> board[2] >> board[3] >> board[4] >> board[5]) {
    // std::endl sends the line at once. Print anything else to std::cerr.
    std::cout << choose(board) << std::endl;
  }
}
