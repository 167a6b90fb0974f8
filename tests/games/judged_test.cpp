#include "support/judged.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "judged/points.hpp"
#include "judged/protocol.hpp"
#include "liga/games/replay.hpp"
#include "liga/model/judge_failure.hpp"

namespace liga::games::judged {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<Points> points_for(const std::vector<Merit>& merits) {
  std::vector<Points> points;
  for (const Placing& placing : placings_for(merits)) points.push_back(placing.points);
  return points;
}

std::vector<double> scores_in(const Match& match) {
  std::vector<double> scores;
  for (const BotResult& bot : match.result.bots) scores.push_back(bot.placing.score.value());
  return scores;
}

TEST(JudgedPoints, AreTwoForEachBotBelowAndOneForEachThatIsLevel) {
  EXPECT_THAT(points_for({{true, 1}, {true, -1}}), ElementsAre(2, 0));
  EXPECT_THAT(points_for({{true, 5}, {true, 7}, {true, 5}, {true, 0}}), ElementsAre(3, 6, 3, 0));
  EXPECT_THAT(points_for({{true, 0}}), ElementsAre(2));
}

TEST(JudgedPoints, AreNoneForABotWithAFault) {
  EXPECT_THAT(points_for({{false, 9}, {true, -9}, {false, 1}}), ElementsAre(0, 4, 0));
  EXPECT_THAT(points_for({{false, 1}, {false, 1}}), ElementsAre(0, 0));
  EXPECT_THAT(points_for({{false, 1}}), ElementsAre(0));
}

TEST(JudgedMatch, EachLegMovesTheBotsOnByOneSeat) {
  const Game& game = test::judged_game(R"("seats": 3)");
  const std::vector<std::string> lines = {R"({"send":{"0":"first"},"ask":[0]})", R"({"scores":[10,20,30]})"};
  const Match second = test::play_judged(game, 2, lines);
  EXPECT_THAT(scores_in(second), ElementsAre(30, 10, 20));
  EXPECT_THAT(games::replay(game, second).input, ElementsAre("", "first", ""));
  EXPECT_THAT(scores_in(test::play_judged(game, 3, lines)), ElementsAre(20, 30, 10));
}

TEST(JudgedMatch, ASeatIsSentNothingAfterItsFault) {
  const Game& game = test::judged_game(R"("seats": 3)");
  const Match match = test::play_judged(game, 1,
                                        {R"({"send":{"0":"a","1":"a","2":"a"},"ask":[0,1,2]})",
                                         R"({"send":{"0":"b","1":"b","2":"b"},"foul":{"1":"no"},"scores":[0,0,0]})"},
                                        Seats().set(2));
  EXPECT_THAT(games::replay(game, match).input, ElementsAre("ab", "a", "a"));
  EXPECT_FALSE(verify(game, match));
}

TEST(JudgedMatch, AFailureHasTheInputOfThatRunOfTheJudge) {
  try {
    test::play_judged(test::judged_game(R"("seats": 1)"), 1, {R"({"ask":[0]})", R"({"scores":[1]})", R"({"ask":[0]})"});
    FAIL() << "the second run has no last line";
  } catch (const JudgeError& error) {
    EXPECT_THAT(error.failure().input, HasSubstr("bot1"));
    EXPECT_THAT(error.failure().input, testing::Not(HasSubstr("bot0")));
  }
}

TEST(JudgesLine, SaysWhatIsWrongWithIt) {
  for (const auto& wrong : std::vector<std::pair<std::string, std::string>>{
           {R"({"ask":[0]} x)", "must be JSON"},
           {R"({"scores":[NaN,0]})", "must be JSON"},
           {R"({"ask":0})", "a list"},
           {R"({"ask":["0"]})", "from 0 to 1"},
           {R"({"ask":[-1]})", "from 0 to 1"},
           {R"({"ask":[0,{"seat":0}]})", "twice"},
           {R"({"ask":[{"lines":2}]})", "\"seat\""},
           {R"({"ask":[{"seat":0,"lines":0}]})", "from 1 to 10000"},
           {R"({"ask":[{"seat":0,"lines":2,"until":"a"}]})", "at most one"},
           {R"({"ask":[{"seat":0,"until":""}]})", "the start of a line"},
           {R"({"ask":[{"seat":0,"untill":"a"}]})", "until"},
           {R"({"send":["a"]})", "keys are seats"},
           {R"({"send":{"01":"a"}})", "from 0 to 1"},
           {R"({"send":{"0":1}})", "a string"},
           {R"({"views":{"2":1}})", "from 0 to 1"},
           {R"({"scores":[1,true]})", "2 numbers"},
           {R"({"scores":[1,1e13]})", "1e12"}}) {
    EXPECT_THAT([&] { Ruling::parse(wrong.first, 2); }, ThrowsMessage<BadJudge>(HasSubstr(wrong.second)))
        << wrong.first;
  }
}

TEST(JudgesLine, MayHaveNullForWhatItLeavesOut) {
  const Ruling ruling = Ruling::parse(R"({"send":{"0":null},"ask":null,"foul":null,"scores":null,"export":null})", 2);
  EXPECT_TRUE(ruling.sends.empty() && ruling.asks.empty() && ruling.fouls.empty() && !ruling.scores);
}

TEST(LigasLine, HasAListOfLinesForEachReply) {
  using std::chrono::milliseconds;
  EXPECT_EQ(answers_line({{"a\"\n\n\xff", {}, milliseconds(5)}, {{}, FaultKind::timeout}, {""}}),
            R"({"replies":{"0":["a\"","","\ufffd"],"2":[""]},"faults":{"1":"timeout"},"time_left_ms":[5,0,0]})"
            "\n");
}

}  // namespace
}  // namespace liga::games::judged
