// Deals the unseen cards at random many times to find its chance of winning, and weighs that against the pot's odds.
#include <arpa/inet.h>
#include <sys/socket.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <random>
#include <set>
#include <sstream>
#include <string>
#include <vector>

struct Card {
  int rank;   // from 2 to 14, which is the ace
  char suit;  // S, H, C or D
};

// What you know of the hand in play.
struct Table {
  std::vector<Card> cards;  // your two, then those on the board
  int blind = 0;            // the last one posted
  int pot = 0;
  int top_bet = 0;  // these two are for the whole hand
  int own_bet = 0;
  std::set<std::string> rivals;  // who have put chips in, and have not folded
};

// The highest `count` of a set of ranks.
unsigned top(unsigned ranks, int count) {
  while (__builtin_popcount(ranks) > count) ranks &= ranks - 1;
  return ranks;
}

unsigned straight_in(unsigned ranks) {
  const unsigned row = ranks << 1 | ranks >> 12;
  return top(row & row >> 1 & row >> 2 & row >> 3 & row >> 4, 1);
}

// Larger for the better hand. A set of cards has 13 bits for each suit.
unsigned value_of(std::uint64_t cards) {
  const auto value = [](unsigned kind, unsigned deciding, unsigned kickers) {
    return kind << 26 | deciding << 13 | kickers;
  };
  unsigned held[5] = {0x1FFF};  // the ranks held at least so many times
  for (; cards != 0; cards >>= 13) {
    const auto suit = static_cast<unsigned>(cards & 0x1FFF);
    if (__builtin_popcount(suit) >= 5)
      return straight_in(suit) != 0 ? value(8, straight_in(suit), 0) : value(5, top(suit, 5), 0);
    for (int times = 4; times > 0; --times) held[times] |= held[times - 1] & suit;
  }
  const unsigned three = top(held[3], 1);
  const unsigned pairs = top(held[2], 2);
  if (held[4] != 0) return value(7, held[4], top(held[1] ^ held[4], 1));
  if (three != 0 && held[2] != three) return value(6, three, top(held[2] ^ three, 1));
  if (straight_in(held[1]) != 0) return value(4, straight_in(held[1]), 0);
  if (three != 0) return value(3, three, top(held[1] ^ three, 2));
  return value(__builtin_popcount(pairs), pairs, top(held[1] ^ pairs, 5 - 2 * __builtin_popcount(pairs)));
}

// Its share of the pot, against so many hands.
double equity(const Table& table, int rivals) {
  const int kTrials = 200;
  static std::minstd_rand dice;  // NOLINT(cert-msc51-cpp): a match can then be repeated
  std::uint64_t own = 0;
  std::uint64_t known_board = 0;
  for (std::size_t i = 0; i < table.cards.size(); ++i)
    (i < 2 ? own : known_board) |= std::uint64_t{1}
                                   << (13 * std::string("SHCD").find(table.cards[i].suit) + table.cards[i].rank - 2);

  double share = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    std::uint64_t gone = own | known_board;
    const auto draw = [&](std::size_t count) {
      const std::uint64_t before = gone;
      while (count > 0) {
        const std::uint64_t card = std::uint64_t{1} << dice() % 52;
        count -= (gone & card) == 0 ? 1 : 0;
        gone |= card;
      }
      return gone ^ before;
    };
    const std::uint64_t board = known_board | draw(7 - table.cards.size());
    const unsigned mine = value_of(own | board);
    double part = 1;
    for (int rival = 0; rival < rivals && part > 0; ++rival) {
      const unsigned theirs = value_of(draw(2) | board);
      part = theirs > mine ? 0 : theirs == mine ? part / 2 : part;
    }
    share += part / kTrials;
  }
  return share;
}

std::string choose(const Table& table) {
  const int rivals = std::max(static_cast<int>(table.rivals.size()), 1);
  const int owed = table.top_bet - table.own_bet;
  // Those who bet much seldom hold random cards.
  const double chance = equity(table, rivals + (table.top_bet > 6 * table.blind ? 1 : 0));
  if (chance > 0.25 + 0.75 / (rivals + 1)) return "raise " + std::to_string(table.pot * 2 / 3);
  return chance * (table.pot + owed) >= owed ? "call" : "fold";
}

// Connects from the address and port that it was given, and registers.
int join(char** argv) {
  const auto address = [](const char* host, const char* port) {
    return sockaddr_in{AF_INET, htons(static_cast<std::uint16_t>(std::stoi(port))), {inet_addr(host)}, {}};
  };
  const sockaddr_in dealer = address(argv[1], argv[2]);
  const sockaddr_in own = address(argv[3], argv[4]);
  const int wire = socket(AF_INET, SOCK_STREAM, 0);
  if (bind(wire, reinterpret_cast<const sockaddr*>(&own), sizeof own) != 0 ||
      connect(wire, reinterpret_cast<const sockaddr*>(&dealer), sizeof dealer) != 0)
    return -1;
  dprintf(wire, "reg: %s equity \n", argv[5]);
  return wire;
}

int main(int argc, char** argv) {
  const int wire = argc == 6 ? join(argv) : -1;
  FILE* input = fdopen(wire, "r");
  if (input == nullptr) return 1;

  Table table;
  std::string block;
  for (char line[256]; std::fgets(line, sizeof line, input) != nullptr;) {
    std::istringstream words(line);
    std::string first;
    words >> first;
    if (first == "game-over") break;
    if (first == "seat/") table = Table();
    if (first == "/inquire") dprintf(wire, "%s \n", choose(table).c_str());
    if (first.back() == '/' || first.front() == '/') {
      block = first;
    } else if (block == "hold/" || block == "flop/" || block == "turn/" || block == "river/") {
      std::string point;
      words >> point;
      table.cards.push_back({2 + static_cast<int>(std::string("234567891JQKA").find(point[0])), first[0]});
    } else if (block == "blind/") {
      words >> table.blind;
    } else if (block == "inquire/" && first == "total") {
      words >> first >> table.pot;
    } else if (block == "inquire/") {
      int jetton = 0;
      int money = 0;
      int bet = 0;
      std::string action;
      words >> jetton >> money >> bet >> action;
      table.top_bet = std::max(table.top_bet, bet);
      if (first == argv[5]) table.own_bet = bet;
      if (first != argv[5]) table.rivals.insert(first);
      if (action == "fold") table.rivals.erase(first);
    }
  }
}
