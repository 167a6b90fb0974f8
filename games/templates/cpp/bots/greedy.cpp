// Takes the higher card.
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

int main() {
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    std::vector<int> row;
    for (int card = 0; words >> card;) row.push_back(card);
    std::cout << (row.front() >= row.back() ? "left" : "right") << std::endl;
  }
}
