// A bot for Septica. Copy this file, and change choose().
// Try it with: liga match mybot.cpp house:classic --game septica
#include <cstdlib>
#include <iostream>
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

// A card is its rank and its suit, such as "7h" or "Ts". Give one of `moves`.
std::string choose(const List& trick, const List& moves, bool we_hold_it) {
  bool has_point = false;
  for (const std::string& card : trick) has_point = has_point || card[0] == 'T' || card[0] == 'A';
  for (const std::string& move : moves) {
    if (has_point && !we_hold_it && (move[0] == '7' || move[0] == trick[0][0])) return move;
  }
  return moves[0];  // "stop", or the lowest card
}

int main() {
  // Random numbers start from the seed in the match's log, so that a match can be repeated.
  if (const char* seed = std::getenv("LIGA_SEED")) std::srand(std::strtoul(seed, nullptr, 10));

  int seat, seats, sides, laps_are_free, time_left_ms, holder;
  std::cin >> seat >> seats >> sides >> laps_are_free;
  while (std::cin >> time_left_ms >> holder) {
    const List hand = read_list(), trick = read_list(), gone = read_list(), points = read_list(), moves = read_list();
    std::cout << choose(trick, moves, holder % sides == seat % sides) << std::endl;
  }
}
