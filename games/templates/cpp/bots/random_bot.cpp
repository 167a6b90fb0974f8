// Takes either card at random.
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>

int main() {
  const char* const seed = std::getenv("LIGA_SEED");
  std::mt19937 chance(seed != nullptr ? std::strtoul(seed, nullptr, 10) : std::random_device{}());
  for (std::string line; std::getline(std::cin, line);) {
    std::cout << (chance() % 2 == 0 ? "left" : "right") << std::endl;
  }
}
