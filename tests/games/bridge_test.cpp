#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "bridge/dealer.hpp"
#include "support/recorded.hpp"
#include "support/tricks.hpp"

namespace liga::games::bridge {
namespace {

using testing::ElementsAre;

// "Ts5s" becomes "Ts 5s ".
std::string spaced(const std::string& cards) {
  std::string text;
  for (std::size_t at = 0; at < cards.size(); at += 2) text += cards.substr(at, 2) + " ";
  return text;
}

BridgeDealer dealt(std::size_t bidders, std::size_t leader, const std::string& hands) {
  BridgeDealer dealer({.match = {.deals = 1}});
  DealtCards pack = {static_cast<std::uint8_t>(bidders), static_cast<std::uint8_t>(leader)};
  for (const Card card : cards_named(spaced(hands))) pack.push_back(static_cast<std::uint8_t>(card));
  dealer.begin(pack);
  return dealer;
}

// North has the clubs, East the diamonds, South the hearts and West the spades, but North and East have changed twos.
BridgeDealer a_suit_each(std::size_t bidders) {
  std::string hands;
  for (std::uint8_t number = 0; number < kPackSize; ++number) hands += text_of(Card{number});
  std::swap(hands[1], hands[2 * kHand + 1]);
  return dealt(bidders, 0, hands);
}

TEST(Bridge, APlayerMustFollowSuitAndATrumpBeatsTheSuitLed) {
  BridgeDealer dealer = a_suit_each(0);
  EXPECT_EQ(test::due(dealer), 4);
  EXPECT_EQ(test::moves(dealer).size(), 4 * 14);
  EXPECT_EQ(test::refusal(dealer, "14h"), FaultKind::illegal_move);
  EXPECT_EQ(test::refusal(dealer, "3nt"), FaultKind::bad_reply);
  test::make(dealer, "10h Ac");
  EXPECT_THAT(test::moves(dealer), ElementsAre("2c"));
  EXPECT_EQ(test::refusal(dealer, "Ad"), FaultKind::illegal_move);
  test::make(dealer, "2c 2h As");
  EXPECT_EQ(test::due(dealer), 2);
  EXPECT_EQ(dealer.made(), 1);
}

TEST(Bridge, OnlyTheExactCountGains) {
  // With spades as trumps West takes every trick.
  for (const auto& [bidders, bid, even_pair] :
       {std::tuple(1, "13s", -20), {1, "10s", 30}, {0, "0s", 20}, {0, "2s", -40}}) {
    BridgeDealer dealer = a_suit_each(bidders);
    test::make(dealer, bid);
    test::play_out(dealer, 1, [] {});
    EXPECT_THAT(dealer.scores(), ElementsAre(even_pair, -even_pair)) << bid;
  }
}

TEST(Bridge, TheSecondLegGivesTheSameTasksToTheOtherPair) {
  const KeyedShuffler shuffler(SecretKey::from_seed("legs"));
  std::set<std::pair<int, int>> draws;
  for (int number = 1; number <= 100; ++number) {
    const DealtCards first = BridgeDealer(Terms()).deal_cards(shuffler, number, 1);
    DealtCards second = BridgeDealer(Terms()).deal_cards(shuffler, number, 2);
    draws.emplace(first[0], first[1]);
    second[0] ^= 1;
    second[1] = static_cast<std::uint8_t>((second[1] + 3) % 4);
    std::rotate(second.begin() + 2, second.begin() + 2 + kHand, second.end());
    EXPECT_EQ(second, first);
  }
  EXPECT_EQ(draws.size(), 8) << "who bids says nothing of who leads";
}

TEST(Bridge, TheBidderIsNotToldWhoLeads) {
  DealtCards pack = BridgeDealer(Terms()).deal_cards(KeyedShuffler(SecretKey::from_seed("lead")), 1, 1);
  std::set<std::string> questions;
  for (pack[1] = 0; pack[1] < kPlayers; ++pack[1]) {
    BridgeDealer dealer({.match = {.deals = 1}});
    dealer.begin(pack);
    questions.insert(test::question(dealer) + dealer.view(seat_at(test::due(dealer)), Words(6), Locale::en).dump());
  }
  EXPECT_EQ(questions.size(), 1);
}

TEST(Bridge, ACardPlayerIsToldOnlyOfItsOwnCardsAndThosePlayed) {
  for (int seed = 0; seed < 10; ++seed) {
    BridgeDealer dealer({.match = {.deals = 1}});
    dealer.begin(dealer.deal_cards(KeyedShuffler(SecretKey::from_seed("hidden")), seed + 1, 1));
    test::make(dealer, "1s");
    test::play_out(dealer, seed, [&] { test::expect_nothing_hidden_is_shown(dealer, test::due(dealer)); });
  }
}

class BridgeRecords : public test::Recorded {};

TEST_F(BridgeRecords, RealBoardsReplayToTheRecordedTricks) {
  const std::vector<Json> boards = lines_of("bridge-play.jsonl");
  ASSERT_EQ(boards.size(), 254);
  const auto seat_of = [](const Json& letter) { return std::string_view("NESW").find(letter.get<std::string>()); };
  for (const Json& board : boards) {
    std::string hands;
    for (const char* letter : {"N", "E", "S", "W"}) hands += board["hands"][letter].get<std::string>();
    const std::size_t bidders = seat_of(board["declarer"]) % 2;
    BridgeDealer dealer = dealt(bidders, seat_of(board["leader"]), hands);
    test::make(dealer, board["bid_tricks"].dump() + board["trump"].get<std::string>() + " " + spaced(board["play"]));
    EXPECT_TRUE(dealer.over()) << board["id"];
    EXPECT_EQ(dealer.made(), board["tricks"][bidders == 0 ? "NS" : "EW"]) << board["id"];
  }
}

}  // namespace
}  // namespace liga::games::bridge
