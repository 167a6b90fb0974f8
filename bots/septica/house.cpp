// The house bots of Septica. STYLE names the function that plays: classic_move, random_move or searcher_move.
#include <algorithm>
#include <iostream>
#include <random>
#include <string>
#include <vector>

#ifndef STYLE
#define STYLE searcher_move
#endif

using List = std::vector<std::string>;

// A count, then that many words.
List read_list() {
  std::size_t count = 0;
  std::cin >> count;
  List words(count);
  for (std::string& word : words) std::cin >> word;
  return words;
}

// Suits do not matter, so a card is its rank: one of "789TJQKA". A move is a card or kStop.
using Cards = std::string;
const char kStop = 's';

int seats, sides, laps_are_free;
std::minstd_rand dice;  // NOLINT(cert-msc51-cpp): a match can then be repeated

// A deal in play. A seat knows only its own hand, and nothing of the stock.
struct Table {
  int turn = 0;
  int holder = 0;
  Cards hands[4];
  Cards trick;
  Cards stock;
  Cards gone;
  int points[4] = {};

  [[nodiscard]] bool is_between_laps() const { return !trick.empty() && trick.size() % seats == 0; }
  [[nodiscard]] bool cuts(char card) const { return card == '7' || card == trick[0]; }
};

bool is_point(char card) { return card == 'T' || card == 'A'; }

// It applies the first rule that it can.
char classic_move(const Table& table, const Cards& /*moves*/) {
  const Cards& hand = table.hands[table.turn];
  char chosen = 0;
  const auto prefer = [&](auto fits) {
    for (const char card : hand) chosen = chosen == 0 && fits(card) ? card : chosen;
  };
  const bool we_hold_it = table.holder % sides == table.turn % sides;
  if (table.trick.empty()) {
    prefer([&](char card) { return card != '7' && std::count(hand.begin(), hand.end(), card) > 1; });
    prefer([](char card) { return card != '7'; });
  } else if (!we_hold_it) {
    prefer([&](char card) { return card == table.trick[0]; });
    prefer([&](char card) { return card == '7' && std::any_of(table.trick.begin(), table.trick.end(), is_point); });
  }
  if (table.is_between_laps()) return chosen != 0 ? chosen : kStop;
  if (!table.trick.empty()) {
    prefer([&](char card) { return we_hold_it && is_point(card); });
    prefer([](char card) { return card != '7' && !is_point(card); });
  }
  return chosen != 0 ? chosen : hand[0];
}

char random_move(const Table& /*table*/, const Cards& moves) { return moves[dice() % moves.size()]; }

void make(Table& table, char move) {
  if (move != kStop) {
    Cards& hand = table.hands[table.turn];
    hand.erase(hand.find(move), 1);
    table.trick += move;
    if (table.cuts(move)) table.holder = table.turn;
    table.turn = (table.turn + 1) % seats;
    return;
  }
  table.points[table.holder % sides] +=
      static_cast<int>(std::count_if(table.trick.begin(), table.trick.end(), is_point));
  table.trick.clear();
  table.turn = table.holder;
  for (int seat = table.holder; !table.stock.empty() && table.hands[seat].size() < 4; seat = (seat + 1) % seats) {
    table.hands[seat] += table.stock.back();
    table.stock.pop_back();
  }
}

// One way that the cards it cannot see may lie.
Table guess(Table table) {
  Cards unseen = "777788889999TTTTJJJJQQQQKKKKAAAA";
  for (const char card : table.hands[table.turn] + table.trick + table.gone) unseen.erase(unseen.find(card), 1);
  std::shuffle(unseen.begin(), unseen.end(), dice);
  table.gone.clear();
  for (int back = 1; back < seats; ++back) {
    const bool has_played = back <= static_cast<int>(table.trick.size()) % seats;
    const std::size_t size = table.hands[table.turn].size() - (has_played ? 1 : 0);
    table.hands[(table.turn + seats - back) % seats] = unseen.substr(unseen.size() - size);
    unseen.resize(unseen.size() - size);
  }
  table.stock = unseen;
  return table;
}

// What a move comes to when everyone plays the classic way after it: mostly whether the deal is won.
int worth(Table table, char move) {
  const int side = table.turn % sides;
  for (make(table, move); !table.trick.empty() || !table.hands[table.turn].empty();)
    make(table, classic_move(table, ""));
  const int own = table.points[side];
  table.points[side] = -1;
  const int best_other = *std::max_element(table.points, table.points + sides);
  return own + (own > best_other ? 4 : own == best_other ? 2 : 0);
}

char searcher_move(const Table& table, const Cards& moves) {
  const int kGuesses = 40;
  if (moves.find_first_not_of(moves[0]) == Cards::npos) return moves[0];
  std::vector<int> totals(moves.size());
  for (int i = 0; i < kGuesses; ++i) {
    const Table guessed = guess(table);
    for (std::size_t move = 0; move < moves.size(); ++move) totals[move] += worth(guessed, moves[move]);
  }
  return moves[std::max_element(totals.begin(), totals.end()) - totals.begin()];
}

Cards ranks_of(const List& cards) {
  Cards ranks;
  for (const std::string& card : cards) ranks += card[0];
  return ranks;
}

int main() {
  Table table;
  std::cin >> table.turn >> seats >> sides >> laps_are_free;
  for (int time_left_ms = 0; std::cin >> time_left_ms >> table.holder;) {
    for (Cards* cards : {&table.hands[table.turn], &table.trick, &table.gone}) *cards = ranks_of(read_list());
    const List points = read_list();
    for (int side = 0; side < sides; ++side) table.points[side] = std::stoi(points[side]);
    const List moves = read_list();
    const Cards ranks = ranks_of(moves);
    std::cout << moves[ranks.find(time_left_ms > 200 ? STYLE(table, ranks) : classic_move(table, ranks))] << std::endl;
  }
}
