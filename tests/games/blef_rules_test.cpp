#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "liga/core/text.hpp"
#include "liga/games/blef/protocol.hpp"
#include "support/games.hpp"
#include "support/play.hpp"

namespace liga::games::blef {
namespace {

constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();

bool beats(int first, int second) { return Hand::of(first).strength() > Hand::of(second).strength(); }

TEST(BlefHands, TheLeaguesExamples) {
  EXPECT_TRUE(beats(466, 338));
  EXPECT_TRUE(beats(344, 144));
  EXPECT_TRUE(beats(456, 345));
  EXPECT_TRUE(beats(127, 346));
}

TEST(BlefHands, KindsRankAndStraightsDoNotWrap) {
  EXPECT_TRUE(beats(111, 678) && beats(123, 788) && beats(112, 578));
  EXPECT_TRUE(beats(168, 458) && beats(258, 158));
  EXPECT_EQ(Hand::of(178).kind(), Hand::Kind::nothing);
  EXPECT_EQ(Hand::of(128).kind(), Hand::Kind::nothing);
}

TEST(BlefHands, CountsOfEachKind) {
  std::map<Hand::Kind, int> ways;
  std::map<Hand::Kind, std::set<int>> strengths;
  for (int a = 0; a < 32; ++a) {
    for (int b = 0; b < a; ++b) {
      for (int c = 0; c < b; ++c) {
        const Hand hand = Hand::of(100 * (a / 4 + 1) + 10 * (c / 4 + 1) + b / 4 + 1);
        ASSERT_EQ(Hand::numbered(hand.number()), hand);
        ++ways[hand.kind()];
        strengths[hand.kind()].insert(hand.strength());
      }
    }
  }
  using enum Hand::Kind;
  EXPECT_EQ(ways, (std::map<Hand::Kind, int>{{three_of_a_kind, 32}, {straight, 384}, {pair, 1344}, {nothing, 3200}}));
  for (const auto& [kind, count] : {std::pair(three_of_a_kind, 8U), {straight, 6U}, {pair, 56U}, {nothing, 50U}}) {
    EXPECT_EQ(strengths[kind].size(), count);
  }
}

// How it ends, and the first seat's gain.
std::pair<DealEnding, std::int64_t> one_deal(Stacks stacks, int first, Reply first_reply, int second,
                                             Reply second_reply) {
  Deal deal{{Hand::of(first), Hand::of(second)}, {first_reply, second_reply}};
  deal.ending = decide(deal.hands, deal.replies, stacks);
  const Chips before = stacks[0];
  settle(deal, stacks);
  return {deal.ending, (stacks[0] - before).count};
}

TEST(BlefDeal, TheRulesExamples) {
  const Stacks level{{{1000}, {1000}}};
  EXPECT_EQ(one_deal(level, 124, {{31}, {1}}, 888, {{10}, {20}}), std::pair(DealEnding::first_blind, 10L));
  EXPECT_EQ(one_deal(level, 124, {{30}, {1}}, 888, {{10}, {20}}), std::pair(DealEnding::second_at_showdown, -30L));
  EXPECT_EQ(one_deal({{{1960}, {40}}}, 124, {{500}, {1}}, 888, {{10}, {30}}),
            std::pair(DealEnding::second_at_showdown, -40L));
  EXPECT_EQ(one_deal(level, 377, {{10}, {0}}, 377, {{10}, {90}}), std::pair(DealEnding::tie, 0L));
  EXPECT_EQ(one_deal(level, 124, {{kLargest}, {kLargest}}, 888, {{5}, {kLargest}}),
            std::pair(DealEnding::second_at_showdown, -1000L));
}

TEST(BlefDeal, TheStakeRisesUpToTheSmallerStack) {
  const Stacks level{{{1000}, {1000}}};
  EXPECT_EQ(Terms().stake_in(100, level).count, 5);
  EXPECT_EQ(Terms().stake_in(101, level).count, 10);
  EXPECT_EQ(Terms().stake_in(1000, {{{1997}, {3}}}).count, 3);
  EXPECT_EQ((Terms{.stake = {kLargest}, .stake_step = {kLargest}, .stake_every = 1}).stake_in(100000, level).count,
            1000);
}

std::string code_for(std::string_view line) {
  Reply reply;
  const auto violation = read_reply(line, {5}, reply);
  return violation ? std::string(name_of(violation->kind)) + " " + violation->message.code
                   : std::to_string(reply.bid.count) + "," + std::to_string(reply.raise.count);
}

TEST(BlefProtocol, AcceptsLooseSpelling) {
  EXPECT_EQ(code_for("  +007\t 0 \r"), "7,0");
  EXPECT_EQ(code_for("5 -0"), "5,0");
  EXPECT_EQ(code_for(std::string(4000, '9') + " 1"), std::to_string(kLargest) + ",1");
}

TEST(BlefProtocol, TellsMistakesApart) {
  EXPECT_EQ(code_for("5"), "bad_reply blef.one_number");
  EXPECT_EQ(code_for("5 1 2"), "bad_reply blef.many_numbers");
  EXPECT_EQ(code_for("7.5 1"), "bad_reply blef.fraction");
  EXPECT_EQ(code_for("5, 1"), "bad_reply blef.separator");
  for (const char* line : {"Bid: 5 1", "5 1x", "+ 5 1", "0x10 1"})
    EXPECT_EQ(code_for(line), "bad_reply blef.text") << line;
  EXPECT_EQ(code_for("4 1"), "illegal_move blef.below_stake");
  EXPECT_EQ(code_for("-" + std::string(40, '9') + " 1"), "illegal_move blef.below_stake");
  EXPECT_EQ(code_for("5 -1"), "illegal_move blef.negative_raise");
}

test::Game play(const std::vector<std::string>& assignments, int leg, const test::Strategy& strategy) {
  const Game& game = test::catalogue().named("blef");
  Settings settings = Settings::of(game.settings);
  settings.assign(game.settings, assignments);
  const SecretKey key = SecretKey::from_seed("rules");
  return test::play(game, settings, key, KeyedShuffler(key), leg, strategy);
}

std::string least_bid(std::size_t /*seat*/, const std::string& input) {
  return std::to_string(test::last_numbers(input)[3]) + " 0";
}

TEST(BlefMatch, SendsTheGreetingThenSevenNumbersAndNothingElse) {
  const test::Game played = play({"deals=2", "chips=500", "time_ms=2000"}, 1, least_bid);
  const auto lines = split(played.input[0], '\n');
  ASSERT_EQ(lines.size(), 3U);
  EXPECT_EQ(lines[0], "500 2000");
  EXPECT_EQ(lines[1].substr(5), " 5 500 500 2000");
  EXPECT_EQ(split(lines[2], ' ').size(), 7U);
  EXPECT_EQ(played.input[0].back(), '\n');
}

TEST(BlefMatch, TheRematchSwapsTheCards) {
  const test::Game first = play({"deals=300", "chips=10000"}, 1, least_bid);
  const test::Game second = play({"deals=300", "chips=10000"}, 2, least_bid);
  EXPECT_EQ(first.input[0], second.input[1]);
  EXPECT_EQ(first.input[1], second.input[0]);
  EXPECT_NE(first.input[0], first.input[1]);
}

TEST(BlefMatch, EndsWhenSomeoneIsBroke) {
  const MatchResult result =
      play({"win_points=3"}, 1, [](std::size_t, const std::string&) { return "5000 0"; }).match.result;
  EXPECT_LT(result.deals, 5);
  const auto [loser, winner] =
      std::minmax(result.bots[0].placing, result.bots[1].placing,
                  [](const Placing& one, const Placing& other) { return one.score < other.score; });
  EXPECT_EQ(loser, (Placing{0, 0, Finish::loss}));
  EXPECT_EQ(winner, (Placing{2000, 3, Finish::win}));
}

TEST(BlefMatch, EqualChipsAreADraw) {
  const auto take_turns = [](std::size_t seat, const std::string& input) {
    return std::ranges::count(input, '\n') % 2 == static_cast<long>(seat) ? "6 0" : "5 0";
  };
  for (const BotResult& bot : play({"deals=10"}, 1, take_turns).match.result.bots)
    EXPECT_EQ(bot.placing, (Placing{1000, 1, Finish::draw}));
}

TEST(BlefMatch, AFaultLosesEverythingAndTwoBothLose) {
  const MatchResult one =
      play({}, 1, [](std::size_t seat, const std::string&) { return seat == 0 ? "1 0" : "5 0"; }).match.result;
  EXPECT_EQ(one.deals, 0);
  EXPECT_EQ(one.bots[0].placing, (Placing{0, 0, Finish::loss}));
  EXPECT_EQ(one.bots[1].placing, (Placing{2000, 2, Finish::win}));
  for (const BotResult& bot : play({}, 1, [](std::size_t, const std::string&) { return "x"; }).match.result.bots) {
    EXPECT_EQ(bot.placing, (Placing{0, 0, Finish::loss}));
  }
}

TEST(BlefMatch, SettingsKeepToTheirRanges) {
  for (const char* wrong : {"chips=99", "chips=10001", "time_ms=999", "time_ms=10001", "deals=0", "deals=100001",
                            "stake=0", "stake_step=-1", "stake_every=0", "chips=1e3", "chips"}) {
    EXPECT_THROW(play({wrong}, 1, least_bid), UsageError) << wrong;
  }
}

}  // namespace
}  // namespace liga::games::blef
