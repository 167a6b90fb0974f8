#include "match/clock.hpp"

#include <gtest/gtest.h>

#include "support/chance.hpp"

namespace liga::referee {
namespace {

using namespace std::chrono_literals;
using Per = games::TimeControl::Per;

// A kernel that follows a script, and a referee that reads the clock once after each stretch.
class ClockTest : public testing::Test, public UsageSource {
 protected:
  sandbox::Usage usage() override { return usage_; }
  bool wants_to_run() override { return runnable; }
  std::optional<sandbox::CoreTimes> core() override { return has_core_figures ? std::optional(core_) : std::nullopt; }

  void work(nanoseconds time) {
    usage_.processor += time;
    wall_ += time;
  }
  void sleep(nanoseconds time) {
    core_.idle += time;
    wall_ += time;
  }
  // The kernel books it later, when the thread runs again.
  void starve(nanoseconds time) {
    unbooked_ += time;
    wall_ += time;
  }
  void book_waiting() { usage_.waiting += std::exchange(unbooked_, {}); }
  void lose_waiting() {
    unbooked_ = {};
    ++usage_.gaps;
  }
  void steal(nanoseconds time) {
    core_.stolen += time;
    wall_ += time;
  }

  void read(nanoseconds late = {}) { clock->read(std::exchange(wall_, {}) + late, late); }
  void answer(nanoseconds late = {}) {
    read(late);
    clock->settle();
    clock->answered();
  }
  void start(Per per, std::chrono::milliseconds time, nanoseconds allowance = {}) {
    clock.emplace(games::TimeControl{per, time}, allowance, *this);
  }
  void SetUp() override { start(Per::match, 1000ms); }

  std::optional<Clock> clock;
  bool runnable = false;
  bool has_core_figures = true;

 private:
  sandbox::Usage usage_;
  sandbox::CoreTimes core_;
  nanoseconds wall_{};
  nanoseconds unbooked_{};
};

TEST_F(ClockTest, ChargesWorkAndSleepButNotWaitingOrLateness) {
  EXPECT_EQ(clock->ask(), 1000ms);
  work(100ms);
  sleep(50ms);
  starve(3s);
  book_waiting();
  answer(2s);
  const ResourceUse resource_use = clock->resource_use();
  EXPECT_EQ(resource_use.processor, 100ms);
  EXPECT_EQ(resource_use.idle, 50ms);
  EXPECT_EQ(resource_use.slowest, 150ms);
  EXPECT_EQ(clock->ask(), 850ms);
}

TEST_F(ClockTest, ChargesWorkOutOfTurnButNotSleep) {
  clock->ask();
  answer();
  work(30ms);
  sleep(5s);
  read();
  EXPECT_EQ(clock->ask(), 970ms);
}

TEST_F(ClockTest, AWaitInProgressNeverFlagsABot) {
  clock->ask();
  runnable = true;
  for (int tick = 0; tick < 500; ++tick) {
    starve(20ms);
    read();
    ASSERT_FALSE(clock->out_of_time());
  }
  book_waiting();
  answer();
  EXPECT_EQ(clock->ask(), 1000ms);
}

TEST_F(ClockTest, ASleeperIsFlaggedAtTheFirstTickPastItsTime) {
  clock->ask();
  int ticks = 0;
  for (; !clock->out_of_time() && ticks < 100; ++ticks) {
    sleep(20ms);
    read();
  }
  EXPECT_EQ(ticks, 51);
}

TEST_F(ClockTest, TinyAnswersAddUpExactlyAndTheTimeToldNeverRises) {
  test::Chance chance(1);
  nanoseconds own{};
  std::chrono::milliseconds told = 1000ms;
  for (int deal = 0; deal < 9000; ++deal) {
    const auto now_told = clock->ask();
    ASSERT_LE(now_told, std::exchange(told, now_told));
    const nanoseconds time(chance.below(200'000));
    own += time;
    deal % 2 == 0 ? work(time) : sleep(time);
    starve(nanoseconds(chance.below(5'000'000)));
    book_waiting();
    answer(nanoseconds(chance.below(1'000'000)));
  }
  EXPECT_EQ(clock->resource_use().charged, std::chrono::floor<std::chrono::microseconds>(own));
}

TEST_F(ClockTest, TheAllowanceCoversOnlyTheFirstAnswerAndTheRestLapses) {
  start(Per::move, 50ms, 1000ms);
  clock->ask();
  sleep(800ms);
  read();
  EXPECT_FALSE(clock->out_of_time());
  answer();
  EXPECT_EQ(clock->resource_use().charged, 0ms);
  EXPECT_EQ(clock->resource_use().startup, 800ms);
  clock->ask();
  sleep(75ms);
  read();
  EXPECT_TRUE(clock->out_of_time());
}

TEST_F(ClockTest, AClockPerMoveStartsAfreshAndCountsPondering) {
  start(Per::move, 100ms);
  for (int move = 0; move < 50; ++move) {
    EXPECT_EQ(clock->ask(), 100ms);
    work(90ms);
    answer();
    EXPECT_FALSE(clock->out_of_time());
  }
  work(60ms);
  read();
  EXPECT_EQ(clock->ask(), 40ms);
  work(50ms);
  read();
  EXPECT_TRUE(clock->out_of_time());
}

TEST_F(ClockTest, WithoutWaitFiguresOnlyAnIdleCoreProvesSleep) {
  for (int deal = 0; deal < 100; ++deal) {
    clock->ask();
    starve(40ms);
    if (deal >= 50) sleep(4ms);
    lose_waiting();
    answer();
  }
  EXPECT_EQ(clock->resource_use().idle, 200ms);
}

TEST_F(ClockTest, WithNoFiguresAtAllItIsAWallClock) {
  has_core_figures = false;
  clock->ask();
  starve(300ms);
  lose_waiting();
  answer();
  EXPECT_EQ(clock->resource_use().charged, 300ms);
}

TEST_F(ClockTest, TimeStolenByAHypervisorIsGivenBack) {
  clock->ask();
  sleep(2ms);
  read();
  work(100ms);
  steal(1500ms);
  answer();
  EXPECT_FALSE(clock->out_of_time());
  EXPECT_EQ(clock->resource_use().charged, 102ms);
}

TEST_F(ClockTest, ABotThatAlwaysWaitsCannotStretchAMatchForEver) {
  clock->ask();
  runnable = true;
  int seconds = 0;
  for (; !clock->out_of_time() && seconds < 1000; ++seconds) {
    work(100us);
    starve(1s);
    book_waiting();
    read();
  }
  EXPECT_TRUE(clock->stretched());
  EXPECT_LT(seconds, 60);
}

TEST_F(ClockTest, AnHonestBotOnAHostNinetyTimesTooSlowIsNotStretching) {
  clock->ask();
  runnable = true;
  work(900ms);
  starve(81s);
  book_waiting();
  read();
  EXPECT_FALSE(clock->out_of_time());
}

}  // namespace
}  // namespace liga::referee
