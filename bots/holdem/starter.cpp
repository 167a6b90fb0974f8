// A bot for Texas Hold'em. Copy this file, and change choose().
// Try it with: liga match mybot.cpp house:rock house:caller --game holdem
#include <arpa/inet.h>
#include <sys/socket.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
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
};

// Answer "check", "call", "raise N" (on top of the call), "all_in" or "fold".
std::string choose(const Table& table) {
  const int owed = table.top_bet - table.own_bet;
  bool pair = table.cards[0].rank == table.cards[1].rank;
  for (std::size_t i = 2; i < table.cards.size(); ++i)
    pair = pair || table.cards[i].rank == table.cards[0].rank || table.cards[i].rank == table.cards[1].rank;

  if (pair && owed == 0) return "raise " + std::to_string(table.pot / 2);
  if (owed <= (pair ? 5 : 1) * table.blind) return "call";
  return "fold";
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
  dprintf(wire, "reg: %s starter \n", argv[5]);
  return wire;
}

int main(int argc, char** argv) {
  // Random numbers start from the seed in the match's log, so that a match can be repeated.
  if (const char* seed = std::getenv("LIGA_SEED")) std::srand(std::strtoul(seed, nullptr, 10));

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
    }
  }
}
