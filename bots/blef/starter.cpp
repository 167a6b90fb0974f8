// A bot for Blef. Copy this file, and change choose().
// Try it with: liga match mybot.cpp house:timid
#include <cstdlib>
#include <iostream>

struct Reply {
  int bid;    // what you play for: at least the stake
  int raise;  // how much more you would add if your opponent bid more: 0 or more
};

// The cards come in rising order, each from 1 to 8.
Reply choose(int low, int middle, int top, int stake) {
  const bool three = low == top;
  const bool straight = middle == low + 1 && top == middle + 1;
  const bool pair = low == middle || middle == top;

  if (three || straight) return {3 * stake, 20 * stake};
  if (pair) return {2 * stake, 2 * stake};
  return {stake, 0};
}

int main() {
  // Random numbers start from the seed in the match's log, so that a match can be repeated.
  if (const char* seed = std::getenv("LIGA_SEED")) std::srand(std::strtoul(seed, nullptr, 10));

  // Once: the chips that each bot starts with, and its milliseconds for the whole match.
  int chips = 0;
  int time_ms = 0;
  std::cin >> chips >> time_ms;

  // Then seven numbers for each deal.
  int low = 0;
  int middle = 0;
  int top = 0;
  int stake = 0;
  int my_chips = 0;
  int their_chips = 0;
  int time_left_ms = 0;
  while (std::cin >> low >> middle >> top >> stake >> my_chips >> their_chips >> time_left_ms) {
    const Reply reply = choose(low, middle, top, stake);
    // std::endl sends the line at once. Print anything else to std::cerr.
    std::cout << reply.bid << " " << reply.raise << std::endl;
  }
}
