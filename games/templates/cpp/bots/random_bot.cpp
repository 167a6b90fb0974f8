// Takes either card at random.
#include <iostream>
#include <random>
#include <string>

int main() {
  std::mt19937 chance(std::random_device{}());
  for (std::string line; std::getline(std::cin, line);) {
    std::cout << (chance() % 2 == 0 ? "left" : "right") << std::endl;
  }
}
