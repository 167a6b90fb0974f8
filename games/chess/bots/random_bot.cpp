// Plays any of the legal moves that the judge lists.
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <random>
#include <sstream>
#include <string>
#include <vector>

int main() {
  std::ios::sync_with_stdio(false);
  const char* const seed = std::getenv("LIGA_SEED");
  std::mt19937 chance(seed != nullptr ? std::strtoul(seed, nullptr, 10) : std::random_device{}());
  std::vector<std::string> legal;
  for (std::string line; std::getline(std::cin, line) && line != "quit";) {
    const std::string command = line.substr(0, line.find(' '));
    if (command == "uci") {
      std::cout << "option name LigaHints type check default true\nuciok" << std::endl;
    } else if (command == "isready") {
      std::cout << "readyok" << std::endl;
    } else if (command == "legal") {
      std::istringstream moves(line.substr(command.size()));
      legal.assign(std::istream_iterator<std::string>(moves), {});
    } else if (command == "go") {
      std::cout << "bestmove " << legal[chance() % legal.size()] << std::endl;
    }
  }
}
