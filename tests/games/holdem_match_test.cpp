// Whole matches of Hold'em: their points, their replays and their old logs.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

#include "liga/games/match_log.hpp"
#include "support/games.hpp"
#include "support/play.hpp"

namespace liga::games {
namespace {

using testing::ElementsAre;

Match play(const std::vector<std::string>& assignments, const std::function<std::string(std::size_t)>& reply) {
  const Game& game = test::catalogue().named("holdem");
  Settings settings = Settings::of(game.settings);
  settings.assign(game.settings, assignments);
  const SecretKey key = SecretKey::from_seed("table");
  return test::play(game, settings, key, KeyedShuffler(key), 1,
                    [&](std::size_t seat, const std::string& input) {
                      return input.empty() ? "reg: " + std::to_string(1111 * (seat + 1)) + " bot" : reply(seat);
                    })
      .match;
}

std::vector<Points> points_in(const Match& match) {
  std::vector<Points> points;
  for (const BotResult& bot : match.result.bots) points.push_back(bot.placing.points);
  std::ranges::sort(points, std::greater());
  return points;
}

TEST(HoldemWinnings, PayingAllInsByEquityKeepsTheMeanAndLosesTheLuckOfTheBoard) {
  const Match match =
      play({"seats=4", "deals=600", "bankroll=1000000", "buy_in=400"}, [](std::size_t) { return "all_in"; });
  double luck = 0;
  double luck_squares = 0;
  double played_squares = 0;
  double equity_squares = 0;
  Score won;
  for (const auto& hand : test::catalogue().named("holdem").log_format(match.rules)->winnings(match.deals)) {
    double table = 0;
    for (const std::optional<Winnings>& each : hand) table += each.value().by_equity;
    EXPECT_NEAR(table, 0, 1e-6);
    const auto [as_played, by_equity] = hand[0].value();
    luck += as_played - by_equity;
    luck_squares += std::pow(as_played - by_equity, 2);
    played_squares += as_played * as_played;
    equity_squares += by_equity * by_equity;
    won += Score::nearest(40 * as_played);
  }
  EXPECT_EQ(won + 1'000'000, match.result.bots[0].placing.score);
  EXPECT_LT(std::abs(luck), 3 * std::sqrt(luck_squares));
  EXPECT_LT(equity_squares, played_squares / 4);
}

TEST(HoldemDefaults, KeepEveryChipThoughEveryoneFolds) {
  const Match match = play({"seats=2", "deals=51"}, [](std::size_t) { return "fold"; });
  EXPECT_EQ(match.result.bots[0].placing.score + match.result.bots[1].placing.score, 8000);
}

TEST(HoldemDefaults, SpreadThePointsFromEightToOneAtEveryTable) {
  const auto at_table_of = [](int seats) {
    return points_in(
        play({"seats=" + std::to_string(seats), "deals=61", "buy_in=4000"}, [](std::size_t) { return "call"; }));
  };
  EXPECT_THAT(at_table_of(2), ElementsAre(8, 1));
  EXPECT_THAT(at_table_of(3), ElementsAre(8, 4.5, 1));
  EXPECT_THAT(at_table_of(4), ElementsAre(8, 5.5, 3.5, 1));
  // Among eight, some end level and share their places.
  const Match full = play({"deals=61"}, [](std::size_t) { return "call"; });
  EXPECT_EQ(points_in(full), points_in(play({"deals=61", "points=top"}, [](std::size_t) { return "call"; })));
}

TEST(HoldemLog, WithoutTheSettingPointsIsScoredAsItWasWritten) {
  const Match match =
      play({"seats=2", "deals=3", "points=top"}, [](std::size_t seat) { return seat == 0 ? "fold" : "call"; });
  ASSERT_THAT(points_in(match), ElementsAre(8, 7));
  std::string text;
  write_log(test::catalogue().named("holdem"), match, [&](std::string_view lines) { text += lines; });
  const auto verifies = [&](std::string_view setting) {
    const std::string changed = replace_all(text, R"("points":"top",)", setting);
    LogParser parser("log");
    std::optional<LoggedMatch> logged;
    for (const std::string_view line : split(trim(changed), '\n')) logged = parser.take(line);
    return !verify(test::catalogue(), logged.value());
  };
  EXPECT_TRUE(verifies(""));
  EXPECT_FALSE(verifies(R"("points":"spread",)"));
}

TEST(HoldemReplay, HasTheChipsOfTheLogAfterEveryDeal) {
  const Match match = play({"seats=4", "deals=30", "buy_in=500"}, [](std::size_t) { return "all_in"; });
  const auto format = test::catalogue().named("holdem").log_format(match.rules);
  std::string log;
  format->write_deals(match.deals, [&](std::string_view lines) { log += lines; });
  const Json scenes = format->scenes(match.deals, {.names = {"a", "b", "c", "d"}});
  const std::vector<std::string_view> lines = split(trim(log), '\n');
  ASSERT_EQ(scenes.size(), lines.size());
  std::size_t buy_ins = 0;
  for (std::size_t deal = 0; deal < lines.size(); ++deal) {
    Json chips;
    for (const Json& seat : scenes[deal]["seats"])
      chips.push_back(seat["stack"].get<int>() + seat["reserve"].get<int>());
    EXPECT_EQ(chips, parse_json(lines[deal])["chips"]) << "deal " << deal + 1;
    buy_ins += scenes[deal]["buy_ins"].size();
  }
  EXPECT_GT(buy_ins, 0);
}

TEST(HoldemReplay, EndsForAViewerWhenItsSeatIsOut) {
  const Match match = play({"seats=4", "deals=200", "buy_in=500"}, [](std::size_t) { return "all_in"; });
  const auto format = test::catalogue().named("holdem").log_format(match.rules);
  const std::vector<BotResult>& bots = match.result.bots;
  const auto first_out = std::ranges::min_element(bots, {}, [](const BotResult& bot) { return bot.placing.survived; });
  ASSERT_LT(first_out->placing.survived, match.result.deals);
  const Perspective viewer = Perspective::of(match.result, first_out - bots.begin());
  const DisplayOptions options{.names = {"a", "b", "c", "d"}, .viewer = viewer};
  EXPECT_EQ(format->scenes(match.deals, options).size(), viewer.last_deal);
  EXPECT_EQ(format->report(match.deals, options).curve[0].size(), viewer.last_deal + 1);
}

}  // namespace
}  // namespace liga::games
