// The referee with real processes, and with a kind of game that Blef is not.

#include "liga/referee/referee.hpp"

#include <gtest/gtest.h>

#include <csignal>

#include "liga/core/text.hpp"
#include "liga/referee/slots.hpp"
#include "support/games.hpp"

namespace liga::referee {
namespace {

using namespace std::chrono_literals;

// Tells its one seat some news that needs no answer before each question, and says goodbye.
class Quiz final : public games::State {
 public:
  [[nodiscard]] bool over() const override { return forfeited_ || turn_ == 12; }
  [[nodiscard]] int deal() const override { return turn_ / 2 + 1; }
  [[nodiscard]] games::Seats due() const override { return {turn_ % 2 == 1 ? 1U : 0U}; }
  void tell(games::Seat /*seat*/, std::chrono::milliseconds /*time_left*/, std::string& out) override {
    out += over() ? "bye\n" : turn_ % 2 == 1 ? "ask\n" : "news\n";
  }
  std::optional<games::RuleViolation> answer(games::Seat /*seat*/, std::string_view line) override {
    answers += line;
    return std::nullopt;
  }
  void forfeit(games::Seat /*seat*/) override { forfeited_ = true; }
  void advance() override { ++turn_; }
  [[nodiscard]] games::MatchOutcome outcome() const override { return {turn_ / 2, {{}}}; }
  std::string take_deals() override { return answers; }

  std::string answers;

 private:
  int turn_ = 0;
  bool forfeited_ = false;
};

class RefereeTest : public testing::Test {
 protected:
  RefereeTest() { (void)std::signal(SIGPIPE, SIG_IGN); }

  [[nodiscard]] Digest script(const std::string& text) const {
    return programs.put({"shell", "script", "bot.sh", {{"bot.sh", text}}});
  }

  TemporaryFolder folder;
  ProgramCache programs{folder.path()};
  Referee referee{programs, sandbox::Protection::off};
};

TEST_F(RefereeTest, AClockPerMoveOutlastsItsOwnLength) {
  Quiz quiz;
  const Digest bot = script(
      "while read word; do if [[ $word == ask ]]; then sleep 0.15; echo $((++n)); else echo $word >&2; fi; done");
  const TrialResult solo =
      referee.play_alone(test::catalogue().default_game(), quiz, {games::TimeControl::Per::move, 600ms}, bot, {});
  EXPECT_FALSE(solo.attempt.fault);
  EXPECT_EQ(quiz.answers, "123456");
  EXPECT_TRUE(solo.input.starts_with("news\nask\n") && solo.input.ends_with("ask\nbye\n"));
  EXPECT_TRUE(solo.standard_error.ends_with("news\nbye\n")) << solo.standard_error;
}

TEST_F(RefereeTest, OneSlowMoveIsATimeout) {
  Quiz quiz;
  const Digest bot =
      script("while read word; do [[ $word == ask ]] || continue; ((++n < 3)) || while :; do :; done; echo $n; done");
  const Fault fault =
      referee.play_alone(test::catalogue().default_game(), quiz, {games::TimeControl::Per::move, 200ms}, bot, {})
          .attempt.fault.value();
  EXPECT_EQ(fault.message.code, "timeout.move");
  EXPECT_EQ(fault.deal, 3);
}

TEST_F(RefereeTest, AMissingProgramIsAVoidAndNeverAResult) {
  const games::Game& game = test::catalogue().default_game();
  Slots slots({test::catalogue(), programs, sandbox::Protection::off}, 1);
  slots.start({1, game.id(), Settings::of(game.settings), {}, {{"here", script("")}, {"gone", Digest::of("gone")}}});
  const std::vector<EndedFixture> played = slots.collect(60s);
  ASSERT_EQ(played.size(), 1U);
  EXPECT_TRUE(contains(std::get<VoidReason>(played[0].outcome).reason, "is missing"));
}

TEST_F(RefereeTest, TheCacheNoticesDamageAndMendsIt) {
  const Digest digest = script("echo");
  const fs::path file = programs.launch(digest, {}).job.files / "bot.sh";
  fs::remove(file);
  write_file(file, "exit");
  EXPECT_FALSE(programs.get(digest));
  EXPECT_EQ(script("echo"), digest);
  EXPECT_EQ(read_file(file), "echo");
}

}  // namespace
}  // namespace liga::referee
