// A bot for simpelBridge. Copy this file, and change bid() and play().
// Try it with: liga match mybot.cpp house:count-thumb --game bridge
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>
#include <vector>

using List = std::vector<std::string>;

// A count, then that many words.
List read_list() {
  std::size_t count = 0;
  std::cin >> count;
  List words(count);
  for (std::string& word : words) std::cin >> word;
  return words;
}

// A card is its rank and its suit, such as "Th". A bid is the tricks and the trumps, such as "7h".
std::string bid(const List& hand, const List& partner) {
  std::map<char, int> length;
  char longest = 'c';
  for (const List& cards : {hand, partner}) {
    for (const std::string& card : cards) longest = ++length[card[1]] > length[longest] ? card[1] : longest;
  }
  return std::to_string(length[longest] - 1) + longest;
}

// Within a suit, the moves come from low to high.
std::string play(const List& moves, bool wants_tricks) { return wants_tricks ? moves.back() : moves.front(); }

int main() {
  // Random numbers start from the seed in the match's log, so that a match can be repeated.
  if (const char* seed = std::getenv("LIGA_SEED")) std::srand(std::strtoul(seed, nullptr, 10));

  int seat, exact, over, under, time_left_ms, we_bid, made;
  std::cin >> seat >> exact >> over >> under;
  for (std::string contract; std::cin >> time_left_ms >> contract >> we_bid >> made;) {
    const List hand = read_list(), partner = read_list(), trick = read_list(), gone = read_list();
    const List leaders = read_list(), moves = read_list();
    std::cout << (contract == "-" ? bid(hand, partner) : play(moves, made < std::stoi(contract))) << std::endl;
  }
}
