#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "septica/dealer.hpp"
#include "support/tricks.hpp"

namespace liga::games::septica {
namespace {

using Mode = Terms::Mode;
using testing::ElementsAre;

// Seat 0 leads. `top` is the hands in order of seat and then the first of the stock; the other cards follow.
SepticaDealer dealt(Mode mode, std::string_view top, Terms::Laps laps = Terms::Laps::always) {
  SepticaDealer dealer({mode, laps, {.deals = 1}});
  DealtCards pack = {0};
  const Cards named = cards_named(top);
  for (const Card card : named) pack.push_back(static_cast<std::uint8_t>(card));
  for (std::uint8_t number = 0; number < kPackSize; ++number) {
    if (rank_of(Card{number}) >= 7 && std::ranges::count(named, Card{number}) == 0) pack.push_back(number);
  }
  dealer.begin(pack);
  return dealer;
}

constexpr std::string_view kFour = "8c 8d 7c Kc Tc 9c Jc 8h Ac 9d Jd Qd 7d 9h Jh Qh Ks Kh Kd Qs Qc As Ah Ad";
constexpr std::string_view kTwo = "8c 8d 7c Kc Tc 9c Jc 8h Ks Kh Kd Qs";

TEST(Septica, TheLeaderHoldsATrickThatNobodyCuts) {
  SepticaDealer dealer = dealt(Mode::solo, kFour);
  test::make(dealer, "8c Tc Ac 9h stop");
  EXPECT_THAT(dealer.points(), ElementsAre(2, 0, 0, 0));
  EXPECT_EQ(test::due(dealer), 0);
}

TEST(Septica, TheLatestCutHoldsTheTrickAndDrawsFirst) {
  SepticaDealer dealer = dealt(Mode::solo, kFour);
  test::make(dealer, "8c 8h Ac 7d stop");
  EXPECT_THAT(dealer.points(), ElementsAre(0, 0, 0, 1));
  EXPECT_EQ(test::due(dealer), 3);
  EXPECT_EQ(text_of(dealer.hands()[3]), "9h Jh Qh Ks");
  EXPECT_EQ(text_of(dealer.hands()[0]), "7c 8d Kc Kh");
}

TEST(Septica, OnlyACuttingCardStartsAnotherLapAndTheCardsAreDrawnInTurn) {
  SepticaDealer dealer = dealt(Mode::teams, kFour);
  test::make(dealer, "8c 8h Ac 7d");
  EXPECT_THAT(test::moves(dealer), ElementsAre("stop", "7c", "8d"));
  EXPECT_EQ(test::refusal(dealer, "Kc"), FaultKind::illegal_move);
  test::make(dealer, "8d Tc 9d 9h stop");
  EXPECT_THAT(dealer.points(), ElementsAre(2, 0));
  EXPECT_EQ(text_of(dealer.hands()[0]), "7c Qc Kc Ks");
  EXPECT_EQ(text_of(dealer.hands()[1]), "9c Jc Kh As");
}

TEST(Septica, ASettingLetsTheLeaderGoOnOnlyWhenHeIsCut) {
  SepticaDealer always = dealt(Mode::duel, kTwo);
  test::make(always, "8c Tc");
  EXPECT_THAT(test::moves(always), ElementsAre("stop", "7c", "8d"));
  SepticaDealer uncut = dealt(Mode::duel, kTwo, Terms::Laps::when_cut);
  test::make(uncut, "8c Tc");
  EXPECT_THAT(uncut.points(), ElementsAre(1, 0));
  SepticaDealer cut = dealt(Mode::duel, kTwo, Terms::Laps::when_cut);
  test::make(cut, "8c 8h");
  EXPECT_THAT(test::moves(cut), ElementsAre("stop", "7c", "8d"));
}

TEST(Septica, NobodyMayPassAndACardIsReadHoweverItIsSpelt) {
  SepticaDealer dealer = dealt(Mode::duel, kTwo);
  EXPECT_EQ(test::refusal(dealer, "stop"), FaultKind::illegal_move);
  EXPECT_EQ(test::refusal(dealer, "Tc"), FaultKind::illegal_move);
  EXPECT_EQ(test::refusal(dealer, "0"), FaultKind::bad_reply);
  EXPECT_EQ(test::refusal(dealer, ""), FaultKind::bad_reply);
  test::make(dealer, "kC 10c STOP");
  EXPECT_THAT(dealer.points(), ElementsAre(1, 0));
}

TEST(Septica, HandsStayEqualAndEightPointsAreShared) {
  for (int seed = 0; seed < 300; ++seed) {
    const Terms terms{static_cast<Mode>(seed % 3), Terms::Laps::always, {.deals = 1}};
    SepticaDealer dealer(terms);
    dealer.begin(dealer.deal_cards(KeyedShuffler(SecretKey::from_seed("equal")), seed + 1, 1));
    test::play_out(dealer, seed, [&] {
      for (const Cards& hand : dealer.hands())
        ASSERT_TRUE(!dealer.tricks().back().cards.empty() || hand.size() == dealer.hands()[0].size());
    });
    const std::vector<std::int64_t>& points = dealer.points();
    EXPECT_EQ(std::reduce(points.begin(), points.end()), 8);
    EXPECT_EQ(tricks::cards_in(dealer.tricks(), 0).size(), kCards);
    for (std::size_t entrant = 0; entrant < points.size(); ++entrant)
      EXPECT_EQ(dealer.scores()[entrant], points[entrant] == std::ranges::max(points) ? 1 : 0);
  }
}

TEST(Septica, AmongFourAFaultIsPlacedLastAndTheOthersPlayOn) {
  SepticaDealer dealer = dealt(Mode::solo, kFour);
  dealer.forfeit(seat_at(0));
  dealer.advance();
  EXPECT_EQ(text_of(dealer.tricks()[0].cards), "7c");
  test::play_out(dealer, 1, [&] { ASSERT_NE(test::due(dealer), 0); });
  const MatchOutcome outcome = dealer.outcome();
  EXPECT_EQ(outcome.deals, 1);
  EXPECT_EQ(outcome.placings[0].points, 0);
  EXPECT_EQ(outcome.placings[1].points + outcome.placings[2].points + outcome.placings[3].points, 12);
}

TEST(Septica, BetweenTwoAPartnersFaultLosesTheMatch) {
  SepticaDealer dealer = dealt(Mode::teams, kFour);
  test::make(dealer, "8c Tc");
  dealer.forfeit(seat_at(2));
  EXPECT_TRUE(dealer.over());
  EXPECT_EQ(dealer.outcome().placings[0].finish, Finish::loss);
  EXPECT_EQ(dealer.outcome().placings[1].points, 2);
}

TEST(Septica, ASeatIsToldOnlyOfItsOwnCardsAndThosePlayed) {
  for (int seed = 0; seed < 30; ++seed) {
    SepticaDealer dealer({Mode::teams, Terms::Laps::always, {.deals = 1}});
    dealer.begin(dealer.deal_cards(KeyedShuffler(SecretKey::from_seed("hidden")), seed + 1, 1));
    test::play_out(dealer, seed, [&] { test::expect_nothing_hidden_is_shown(dealer, test::due(dealer)); });
  }
}

}  // namespace
}  // namespace liga::games::septica
