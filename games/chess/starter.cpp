// A bot for chess, which needs no chess library. Copy this file, and change choose().
// Try it with: liga match mybot.cpp house:random --game chess
#include <cctype>
#include <cstdlib>
#include <iostream>
#include <map>
#include <random>
#include <sstream>
#include <string>
#include <vector>

using Words = std::vector<std::string>;

// With the seed from a match's log, the same moves come again.
const char* const seed = std::getenv("LIGA_SEED");
std::mt19937 chance(seed != nullptr ? std::strtoul(seed, nullptr, 10) : std::random_device{}());

// Returns one of the legal moves, such as "g1f3" or "a7a8q". san has the same moves in the usual notation: "Nf3".
// board[0] is the eighth rank, from a to h. A cell is 'K' for White's king, 'k' for Black's, and '.' if it is empty.
std::string choose(const Words& board, const Words& legal, const Words& san) {
  const std::map<int, int> worth = {{'.', 0}, {'p', 100}, {'n', 300}, {'b', 300}, {'r', 500}, {'q', 900}};
  std::string best_move;
  int best = -1;
  for (std::size_t i = 0; i < legal.size(); ++i) {
    if (san[i].back() == '#') return legal[i];  // This is mate.
    const char taken = board['8' - legal[i][3]][legal[i][2] - 'a'];
    const int merit = worth.at(std::tolower(taken)) + static_cast<int>(chance() % 100);
    if (merit > best) {
      best = merit;
      best_move = legal[i];
    }
  }
  return best_move;
}

// The ranks come from the eighth down, and a digit stands for so many empty squares.
Words read_board(const std::string& fen) {
  Words board(1);
  for (const char letter : fen) {
    if (letter == '/') {
      board.emplace_back();
    } else if (letter >= '1' && letter <= '8') {
      board.back().append(letter - '0', '.');
    } else {
      board.back() += letter;
    }
  }
  return board;
}

int main() {
  std::map<std::string, Words> told;
  for (std::string line; std::getline(std::cin, line) && line != "quit";) {
    std::istringstream words(line);
    std::string command;
    words >> command;
    told[command].clear();
    for (std::string word; words >> word;) told[command].push_back(word);

    // std::endl sends a line at once. Print anything else to std::cerr.
    if (command == "uci") {
      // This option asks for the lines "fen", "legal" and "san" before each "go".
      std::cout << "option name LigaHints type check default true\nuciok" << std::endl;
    } else if (command == "isready") {
      std::cout << "readyok" << std::endl;
    } else if (command == "go") {
      std::cout << "bestmove " << choose(read_board(told["fen"][0]), told["legal"], told["san"]) << std::endl;
    }
  }
}
