// A bot for Goofspiel. Copy this file, and change choose().
// Try it with: liga match mybot.cpp house:random --game goofspiel
#include <cstdlib>
#include <iostream>
#include <set>
#include <vector>

// Returns the card to bid for this prize. hands[0] holds your cards, and the other hands are your opponents'.
int choose(int prize, const std::vector<std::set<int>>& hands) {
  int nearest = *hands[0].begin();
  for (const int card : hands[0]) {
    if (std::abs(card - prize) < std::abs(nearest - prize)) nearest = card;
  }
  return nearest;
}

int main() {
  // Random numbers start from the seed in the match's log, so that a match can be repeated.
  if (const char* seed = std::getenv("LIGA_SEED")) std::srand(std::strtoul(seed, nullptr, 10));

  // The first line has the number of players, and of cards in a hand.
  int players = 0;
  int cards = 0;
  std::cin >> players >> cards;
  std::set<int> full_hand;
  for (int card = 1; card <= cards; ++card) full_hand.insert(card);
  std::vector<std::set<int>> hands(players, full_hand);

  // Each round then brings the prize, and everyone's bid in the round before: yours first, and 0 for none.
  int prize = 0;
  while (std::cin >> prize) {
    for (std::set<int>& hand : hands) {
      int bid = 0;
      std::cin >> bid;
      hand.erase(bid);
    }
    // std::endl sends the line at once. Print anything else to std::cerr.
    std::cout << choose(prize, hands) << std::endl;
  }
}
