#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <map>
#include <set>

#include "holdem/dealer.hpp"
#include "holdem/protocol.hpp"
#include "liga/core/text.hpp"
#include "support/chance.hpp"

namespace liga::games::holdem {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

HandValue value_named(std::string_view names) {
  CardSet set = 0;
  for (const Card card : cards_named(names)) set |= set_of(card);
  return value_of(set);
}

TEST(HoldemHands, MatchTheCensus) {
  std::array<int, 9> counts{};
  std::vector<bool> seen(std::size_t{9} << 26);
  int classes = 0;
  // Each set of five bits in turn.
  for (CardSet set = 31; set < CardSet{1} << kPackSize;) {
    const HandValue value = value_of(set);
    ++counts[static_cast<std::size_t>(category_of(value))];
    classes += seen[static_cast<std::size_t>(value)] ? 0 : 1;
    seen[static_cast<std::size_t>(value)] = true;
    const CardSet lowest = set & -set;
    set = (set + lowest) | ((set ^ (set + lowest)) / lowest >> 2);
  }
  EXPECT_THAT(counts, ElementsAre(1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40));
  EXPECT_EQ(classes, 7462);
}

TEST(HoldemHands, SevenCardsAreWorthTheirBestFive) {
  test::Chance chance(1);
  for (int i = 0; i < 20000; ++i) {
    // Few ranks or few suits, so that the rare hands come up.
    std::set<Card> cards;
    while (cards.size() < 7)
      cards.insert(card_of(kAce - static_cast<int>(chance.below(i % 3 == 0 ? 4 : 13)),
                           static_cast<Suit>(chance.below(i % 3 == 1 ? 2 : 4))));
    CardSet all = 0;
    for (const Card card : cards) all |= set_of(card);
    HandValue best{};
    for (const Card first : cards) {
      for (const Card second : cards)
        best = first < second ? std::max(best, value_of(all ^ set_of(first) ^ set_of(second))) : best;
    }
    ASSERT_EQ(value_of(all), best);
  }
  EXPECT_LT(value_named("Ac 2d 3h 4s 5c"), value_named("2d 3h 4s 5c 6c"));
  EXPECT_GT(value_named("Ac Ad 2h 2s 3c"), value_named("Kc Kd Qh Qs Ac"));
  EXPECT_EQ(category_of(value_named("Kh 8h 7h 6h 5h 4h 2c")), Category::straight_flush)
      << "the dealer's bug is not copied";
}

// Seat 0 is 1111 and the first small blind. Unless told otherwise, each seat has a better pair than the next.
class HoldemMatch : public testing::Test {
 protected:
  void start(std::size_t seats, std::string_view registration = "bot") {
    terms.seats = seats;
    dealer.emplace(terms);
    deal();
    for (std::size_t seat = 0; seat < seats; ++seat)
      say(seat, "reg: " + std::to_string(id_of(seat)) + " " + std::string(registration));
  }

  void deal() {
    DealtCards dealt = {0};
    for (const Card card : cards_named(cards)) dealt.push_back(static_cast<std::uint8_t>(card));
    dealt.resize(6 + 2 * terms.seats);
    dealer->begin(dealt);
  }

  void say(std::size_t seat, std::string line) {
    ASSERT_TRUE(dealer->due()[seat]) << line;
    if (line == "late" ? !dealer->excuse(seat_at(seat)) : dealer->answer(seat_at(seat), line).has_value())
      dealer->forfeit(seat_at(seat));
    if (dealer->due().none()) dealer->advance();
  }

  // Whoever is due gives each reply in turn.
  void play(std::initializer_list<const char*> replies) {
    for (const char* reply : replies) {
      if (dealer->wants_cards()) deal();
      say(std::countr_zero(dealer->due().to_ulong()), reply);
    }
  }

  std::string question() {
    std::string out;
    dealer->ask({}, {}, out);
    return out;
  }

  std::vector<Chips> wealth() {
    std::vector<Chips> all;
    for (std::size_t seat = 0; seat < terms.seats; ++seat) all.push_back(dealer->wealth(seat));
    return all;
  }

  Terms terms{.variant = Variant::contest};
  std::string cards = "2c 3d 7h 8s Jc As Ah Ks Kh Qs Qh 9s 9h";
  std::optional<HoldemDealer> dealer;
};

TEST_F(HoldemMatch, TheLastOneStandingIsStillAskedAndMayDestroyThePot) {
  terms.deals = 1;
  start(3, "bot need_notify");
  play({"fold", "fold", "fold"});
  EXPECT_THAT(
      dealer->unsent[0],
      testing::EndsWith("1111 1980 2000 20 fold \ntotal pot: 60 \n/notify \npot-win/ \n/pot-win \ngame-over \n"));
  EXPECT_THAT(wealth(), ElementsAre(3980, 3960, 4000));
}

TEST_F(HoldemMatch, OrdinaryPokerDoesNotAskIt) {
  terms.variant = Variant::standard;
  start(3);
  play({"fold", "fold"});
  EXPECT_THAT(wealth(), ElementsAre(3980, 4020, 4000));
}

TEST_F(HoldemMatch, TwoPlayersHaveNoBigBlindButInOrdinaryPoker) {
  start(2);
  EXPECT_THAT(
      dealer->unsent[0],
      testing::StartsWith(
          "seat/ \nbutton: 2222 2000 2000 \nsmall blind: 1111 2000 2000 \n/seat \nblind/ \n1111: 20 \n/blind \n"));
  play({"raise 1"});
  EXPECT_THAT(question(), HasSubstr("2222 1940 2000 60 raise"));
  terms.variant = Variant::standard;
  start(2);
  EXPECT_THAT(dealer->unsent[0], HasSubstr("big blind: 1111 2000 2000 \n/seat \nblind/ \n2222: 20 \n1111: 40 \n"));
  EXPECT_EQ(dealer->due(), 0b10);
}

TEST_F(HoldemMatch, ARaiseOfTheWholeStackIsNotAllIn) {
  start(3);
  play({"raise 1960"});
  EXPECT_THAT(question(), HasSubstr("3333 0 2000 2000 raise"));
}

TEST_F(HoldemMatch, OnlyTheContestLetsAShortAllInReopenTheBetting) {
  for (const Variant variant : {Variant::contest, Variant::standard}) {
    terms.variant = variant;
    start(3);
    play({"fold", "call", "check", "raise 1700", "call", "check", "check", "check", "check"});
    ASSERT_THAT(wealth(), ElementsAre(5740, 2260, 4000));
    // The seat that has 260 left goes all in for 20 more.
    play({"raise 200", "all_in", "call", "raise 500"});
    EXPECT_THAT(question(),
                HasSubstr(variant == Variant::contest ? "1111 2980 2000 760 raise" : "1111 3480 2000 260 call"));
  }
}

TEST(HoldemPots, TheContestPutsFoldedChipsInTheLowestAndOddOnesWithTheButton) {
  const auto won = [](Variant variant, const std::vector<std::pair<Chips, int>>& bets_and_ranks) {
    std::vector<Player> players;
    players.reserve(bets_and_ranks.size());
    for (const auto& [bet, rank] : bets_and_ranks)
      players.push_back({.bet = bet, .action = rank == 0 ? Action::fold : Action::call, .rank = rank});
    pay_out(variant, players);
    std::vector<Chips> amounts;
    std::ranges::transform(players, std::back_inserter(amounts), &Player::won);
    return amounts;
  };
  EXPECT_THAT(won(Variant::contest, {{10, 1}, {50, 2}, {80, 0}, {100, 3}, {100, 4}}), ElementsAre(120, 120, 0, 100, 0));
  EXPECT_THAT(won(Variant::standard, {{10, 1}, {50, 2}, {80, 0}, {100, 3}, {100, 4}}), ElementsAre(50, 160, 0, 130, 0));
  EXPECT_THAT(won(Variant::contest, {{5, 1}, {5, 1}, {5, 2}}), ElementsAre(7, 7, 1));
  EXPECT_THAT(won(Variant::contest, {{5, 1}, {5, 1}, {5, 0}}), ElementsAre(7, 7, 0));
  EXPECT_THAT(won(Variant::standard, {{5, 1}, {5, 1}, {5, 2}}), ElementsAre(8, 7, 0));
}

TEST_F(HoldemMatch, ThoseWhoCannotPayTheBlindBuyInAgainOrAreOut) {
  start(3);
  play({"all_in", "call", "call", "fold"});
  EXPECT_THAT(question(), HasSubstr("2222 1980 0 20 blind"));
  play({"all_in", "call"});
  EXPECT_THAT(wealth(), ElementsAre(8000, 4000, 0));
  play({"all_in", "call"});
  ASSERT_TRUE(dealer->over());
  EXPECT_THAT(
      dealer->outcome().placings,
      ElementsAre(Placing{12000, 8, Finish::win, 3}, Placing{0, 4.5, Finish::loss, 3}, Placing{0, 1, Finish::loss, 2}));
  EXPECT_THAT(dealer->unsent[2], testing::EndsWith("/pot-win \ngame-over \n"));
}

TEST_F(HoldemMatch, TheTableShowsStackAndReserveAndAnnouncesABuyIn) {
  const auto shown = [&] { return dealer->view(seat_at(0), {"a", "b", "c"}, Locale::en); };
  const auto chips = [&](std::size_t seat) {
    const Json own = shown()["seats"][seat];
    return std::vector<Chips>{own["stack"], own["reserve"], own["total"]};
  };
  start(3);
  EXPECT_EQ(shown()["buy_ins"], Json::array());
  play({"all_in", "call", "call"});
  EXPECT_EQ(shown()["buy_ins"], Json::array());
  EXPECT_THAT(chips(0), ElementsAre(6000, 2000, 8000));
  EXPECT_THAT(chips(1), ElementsAre(0, 2000, 2000));
  deal();
  EXPECT_THAT(shown()["buy_ins"].get<std::vector<std::string>>(),
              ElementsAre(HasSubstr("b buys in again before this hand, with 2000"), HasSubstr("c buys in")));
  EXPECT_THAT(chips(1), ElementsAre(1980, 0, 1980));
}

TEST_F(HoldemMatch, TheOlderScoringGivesAShortTableTheTopPlaces) {
  terms.scoring = Scoring::top;
  terms.deals = 1;
  start(3);
  play({"all_in", "call", "fold"});
  std::vector<Points> points;
  for (const Placing& placing : dealer->outcome().placings) points.push_back(placing.points);
  EXPECT_THAT(points, ElementsAre(8, 7, 6));
}

TEST_F(HoldemMatch, StrikesAddUpButGarbageIsOnlyAFold) {
  terms.strikes = 2;
  start(2);
  play({"late", "check", "check", "CALL", "late", "check"});
  ASSERT_TRUE(dealer->over());
  EXPECT_EQ(dealer->outcome().placings[1], (Placing{0, 1, Finish::loss, 3, 2}));
  EXPECT_THAT(dealer->unsent[1], testing::Not(HasSubstr("game-over")));
}

TEST_F(HoldemMatch, WithOneRegisteredOnlyTheEndIsSentAndTheRestSharePlaces) {
  terms.seats = 3;
  dealer.emplace(terms);
  deal();
  play({"reg: 1111 a", "reg: 9999 b", "late"});
  EXPECT_THAT(dealer->unsent, ElementsAre("game-over \n", "", "", "", "", "", "", ""));
  EXPECT_THAT(dealer->outcome().placings, ElementsAre(Placing{4000, 8, Finish::win}, Placing{0, 2.5}, Placing{0, 2.5}));
}

TEST(HoldemWire, RepliesAreReadAsTheDealerReadThem) {
  const auto read = [](std::string_view bytes) {
    const auto decision = read_reply(bytes);
    return decision ? std::string(name_of(decision->action)) + std::to_string(decision->amount) : "none";
  };
  for (const auto& [bytes, move] :
       std::map<std::string, std::string>{{"call", "call0"},
                                          {std::string("call \n\0raise", 12), "call0"},
                                          {"xxcallxx", "call0"},
                                          {"fold call", "call0"},
                                          {"CALL", "none"},
                                          {"all-in", "none"},
                                          {"ra", "none"},
                                          {"raise", "raise0"},
                                          {"raise100", "raise100"},
                                          {"raise 12.5x", "raise12"},
                                          {" raise 100", "raise0"},
                                          {"raise -5", "raise0"},
                                          {"raise 99999999999999999999999", "raise1000000000000"},
                                          {std::string(46, ' ') + "call", "none"},
                                          {std::string("\0call", 5), "none"}})
    EXPECT_EQ(read(bytes), move) << bytes;
}

TEST(HoldemWire, RegistrationIsReadAsTheDealerReadIt) {
  const auto read = [](std::string_view bytes) -> std::string {
    const Registration registration = read_registration(bytes, 0, Variant::contest);
    return registration.violation        ? registration.violation->message.code
           : registration.wants_notifies ? "notify"
                                         : "plain";
  };
  for (const auto& [bytes, taken] :
       std::map<std::string, std::string>{{"reg: 1111 a", "plain"},
                                          {"reg:1111 b\n", "plain"},
                                          {std::string("reg: 1111 c need_notify \n\0", 26), "notify"},
                                          {"reg: 1111 h need_notify", "notify"},
                                          {"reg: 1111 pname(self define) \n", "plain"},
                                          {"reg: 1111 abcdefghijklmnopqrstuvwxyz need_notify \n", "plain"},
                                          {"reg: 1111 \n", "holdem.no_name"},
                                          {"reg: 9999 f", "holdem.wrong_id"},
                                          {"hello", "holdem.not_registration"}})
    EXPECT_EQ(read(bytes), taken) << bytes;
}

TEST(HoldemDeals, EachLegMovesTheCardsWithTheButton) {
  const KeyedShuffler shuffler(SecretKey::from_seed("legs"));
  const DealtCards first = HoldemDealer(Terms{.seats = 5}).deal_cards(shuffler, 7, 1);
  const DealtCards third = HoldemDealer(Terms{.seats = 5}).deal_cards(shuffler, 7, 3);
  EXPECT_EQ(third[0], 2);
  for (std::size_t seat = 0; seat < 5; ++seat) EXPECT_EQ(third[6 + (seat + 2) % 5 * 2], first[6 + seat * 2]);
}

}  // namespace
}  // namespace liga::games::holdem
