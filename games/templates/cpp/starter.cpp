// A bot for {{name}}. Copy this file, and change choose().
// Try it with: liga match mybot.cpp house:random --game {{name}}
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

// Returns "left" to take the first card of the row, or "right" to take the last.
std::string choose(const std::vector<int>& row) { return row.front() >= 5 ? "left" : "right"; }

int main() {
  // Random numbers start from the seed in the match's log, so that a match can be repeated.
  if (const char* seed = std::getenv("LIGA_SEED")) std::srand(std::strtoul(seed, nullptr, 10));

  // Each turn brings one line with the cards that are left.
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    std::vector<int> row;
    for (int card = 0; words >> card;) row.push_back(card);
    // std::endl sends the line at once. Print anything else to std::cerr.
    std::cout << choose(row) << std::endl;
  }
}
