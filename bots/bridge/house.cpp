// The house bots of simpelBridge. BIDDER is random_bid, count_bid or sim_bid, and PLAYER is random_card, thumb_card or
// monte_card.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <random>
#include <string>
#include <vector>

#ifndef BIDDER
#define BIDDER sim_bid
#define PLAYER monte_card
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

// A card is 13 times its suit plus its rank from 0. A set has a bit for each.
using Set = std::uint64_t;
const std::string kRanks = "23456789TJQKA";
const std::string kSuits = "cdhs";

constexpr Set one(int card) { return Set{1} << card; }
constexpr Set suit(int number) { return Set{0x1FFF} << 13 * number; }
int size_of(Set cards) { return __builtin_popcountll(cards); }

int exact, over, under;
std::minstd_rand dice;  // NOLINT(cert-msc51-cpp): a match can then be repeated

struct Contract {
  int tricks;
  int trump;
};

// A deal in play. A seat knows only its own hand, and which suits the others have run out of.
struct Table {
  Contract contract{};
  int bidders = 0;  // 0 for the even seats
  int made = 0;
  int turn = 0;
  Set hands[4] = {};
  Set lacks[4] = {};
  Set gone = 0;
  int on_table = 0;  // the cards in this trick; the next three describe it
  int led = 0;
  int best = 0;
  int holder = 0;

  [[nodiscard]] Set legal() const {
    return on_table > 0 && (hands[turn] & suit(led)) != 0 ? hands[turn] & suit(led) : hands[turn];
  }

  // The cards that would take the trick as it stands.
  [[nodiscard]] Set winners() const {
    return (suit(best / 13) & ~(2 * one(best) - 1)) | (best / 13 == contract.trump ? 0 : suit(contract.trump));
  }

  void play(int card) {
    if (on_table == 0) led = card / 13;
    if (card / 13 != led) lacks[turn] |= suit(led);
    if (on_table == 0 || (winners() & one(card)) != 0) best = card, holder = turn;
    hands[turn] &= ~one(card);
    gone |= one(card);
    on_table = (on_table + 1) % 4;
    turn = on_table == 0 ? holder : (turn + 1) % 4;
    made += on_table == 0 && holder % 2 == bidders ? 1 : 0;
  }
};

int gain(int tricks, int made) {
  return made == tricks ? exact : made > tricks ? -over * (made - tricks) : -under * (tricks - made);
}

int any_of(Set cards) {
  for (auto skipped = dice() % size_of(cards); skipped > 0; --skipped) cards &= cards - 1;
  return __builtin_ctzll(cards);
}

// The strongest, or with a `sign` of -1 the weakest. Trumps count above the rest.
int extreme(Set cards, int trump, int sign) {
  const auto strength = [&](int card) { return sign * (card % 13 + (card / 13 == trump ? 13 : 0)); };
  int chosen = __builtin_ctzll(cards);
  for (; cards != 0; cards &= cards - 1)
    chosen = strength(__builtin_ctzll(cards)) > strength(chosen) ? __builtin_ctzll(cards) : chosen;
  return chosen;
}

int random_card(const Table& table) { return any_of(table.legal()); }

// Cashes a master card or leads low; follows with the cheapest winner unless its partner has the trick.
int try_to_win(const Table& table) {
  const Set legal = table.legal();
  const int trump = table.contract.trump;
  if (table.on_table == 0) {
    for (int number = 0; number < 4; ++number) {
      const Set left = suit((trump + number) % 4) & ~table.gone;
      if (left != 0 && (legal & one(63 - __builtin_clzll(left))) != 0) return 63 - __builtin_clzll(left);
    }
    return extreme(legal, trump, -1);
  }
  const Set winners = legal & table.winners();
  if (winners == 0 || (table.holder % 2 == table.turn % 2 && (table.on_table == 3 || table.best % 13 >= 10)))
    return extreme(legal, trump, -1);
  return extreme(winners, trump, table.on_table < 3 && (winners & suit(table.led)) != 0 ? 1 : -1);
}

// Throws away the strongest card that does not win.
int try_to_lose(const Table& table) {
  const Set losers = table.on_table == 0 ? 0 : table.legal() & ~table.winners();
  return losers != 0 ? extreme(losers, table.contract.trump, 1)
                     : extreme(table.legal(), table.contract.trump, table.on_table == 3 ? 1 : -1);
}

// The bidders take tricks until they have their count. The others take what they can, and once it is reached, push them
// over.
int thumb_card(const Table& table) {
  return table.made < table.contract.tricks ? try_to_win(table) : try_to_lose(table);
}

// Deals the cards that are in no known hand, heeding the suits that seats lack where that works out.
Table guess(const Table& known) {
  const int left = size_of(*std::max_element(known.hands, known.hands + 4));
  for (int attempt = 0;; ++attempt) {
    Table table = known;
    Set unseen = (one(52) - 1) & ~(known.gone | known.hands[0] | known.hands[1] | known.hands[2] | known.hands[3]);
    for (int step = attempt; step < attempt + 4; ++step) {
      const int seat = (known.turn + step) % 4;
      const bool has_played = step % 4 > 0 && 4 - step % 4 <= known.on_table;
      while (size_of(table.hands[seat]) < left - (has_played ? 1 : 0)) {
        const Set possible = attempt < 20 ? unseen & ~known.lacks[seat] : unseen;
        if (possible == 0) break;
        table.hands[seat] |= one(any_of(possible));
        unseen &= ~table.hands[seat];
      }
    }
    if (unseen == 0) return table;
  }
}

int tricks_made(Table table) {
  while (table.hands[table.turn] != 0) table.play(thumb_card(table));
  return table.made;
}

// Plays each card out by the rules of thumb, on many guesses at the other hands.
int monte_card(const Table& table) {
  const int kGuesses = 40;
  if (size_of(table.legal()) == 1) return any_of(table.legal());
  int totals[52] = {};
  for (int i = 0; i < kGuesses; ++i) {
    const Table guessed = guess(table);
    for (Set cards = table.legal(); cards != 0; cards &= cards - 1) {
      Table tried = guessed;
      tried.play(__builtin_ctzll(cards));
      totals[__builtin_ctzll(cards)] +=
          (table.turn % 2 == table.bidders ? 1 : -1) * gain(table.contract.tricks, tricks_made(tried));
    }
  }
  int chosen = thumb_card(table);
  for (int card = 0; card < 52; ++card)
    chosen = (table.legal() & one(card)) != 0 && totals[card] > totals[chosen] ? card : chosen;
  return chosen;
}

Contract random_bid(Set /*hand*/, Set /*partner*/) {
  return {static_cast<int>(dice() % 14), static_cast<int>(dice() % 4)};
}

// The longest suit, and tricks from its length and the high cards: 4 for an ace, down to 1 for a jack.
Contract count_bid(Set hand, Set partner) {
  const Set both = hand | partner;
  int trump = 0;
  for (int number = 1; number < 4; ++number)
    trump = size_of(both & suit(number)) > size_of(both & suit(trump)) ? number : trump;
  int points = 0;
  for (int card = 0; card < 52; ++card) points += (both & one(card)) != 0 ? std::max(card % 13 - 8, 0) : 0;
  return {std::clamp(static_cast<int>(std::floor(0.35 * points + 0.75 * size_of(both & suit(trump)) - 5.4)), 0, 13),
          trump};
}

// Plays out the contracts near the point count in each suit, on many guesses at the other pair's hands.
Contract sim_bid(Set hand, Set partner) {
  const int kGuesses = 60;
  const int counted = count_bid(hand, partner).tricks;
  Table known;
  known.hands[0] = hand;
  known.hands[2] = partner;
  int totals[4][14] = {};
  Contract chosen{counted, 0};
  for (int i = 0; i < kGuesses; ++i) {
    Table table = guess(known);
    table.turn = i % 4;
    for (int trump = 0; trump < 4; ++trump) {
      for (int tricks = std::max(counted - 3, 0); tricks <= std::min(counted + 2, 13); ++tricks) {
        table.contract = {tricks, trump};
        totals[trump][tricks] += gain(tricks, tricks_made(table));
        if (i + 1 == kGuesses && totals[trump][tricks] > totals[chosen.trump][chosen.tricks]) chosen = table.contract;
      }
    }
  }
  return chosen;
}

int card_of(const std::string& word) { return static_cast<int>(13 * kSuits.find(word[1]) + kRanks.find(word[0])); }

Set set_of(const List& words) {
  Set cards = 0;
  for (const std::string& word : words) cards |= one(card_of(word));
  return cards;
}

int main() {
  int seat, time_left_ms, we_bid, made;
  std::cin >> seat >> exact >> over >> under;
  for (std::string contract; std::cin >> time_left_ms >> contract >> we_bid >> made;) {
    const List hand = read_list(), partner = read_list(), trick = read_list(), gone = read_list(),
               leaders = read_list();
    read_list();
    const bool is_short_of_time = time_left_ms < 200;
    if (contract == "-") {
      const Contract bid = (is_short_of_time ? count_bid : BIDDER)(set_of(hand), set_of(partner));
      std::cout << bid.tricks << kSuits[bid.trump] << std::endl;
      continue;
    }
    Table table{{std::stoi(contract), static_cast<int>(kSuits.find(contract.back()))},
                (seat + 1 + we_bid) % 2,
                0,
                std::stoi(leaders[0])};
    for (const List& played : {gone, trick}) {
      for (const std::string& word : played) table.play(card_of(word));
    }
    table.hands[seat] = set_of(hand);
    const int card = (is_short_of_time ? thumb_card : PLAYER)(table);
    std::cout << kRanks[card % 13] << kSuits[card / 13] << std::endl;
  }
}
