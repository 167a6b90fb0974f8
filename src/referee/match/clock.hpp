#pragma once

#include <chrono>
#include <optional>

#include "liga/games/state.hpp"
#include "liga/model/match_record.hpp"
#include "liga/sandbox/meter.hpp"

namespace liga::referee {

using std::chrono::nanoseconds;

// Gives a Clock the kernel's figures for one bot. BotProcess implements it, and tests have a scripted one.
class UsageSource {
 public:
  virtual ~UsageSource() = default;

  virtual sandbox::Usage usage() = 0;
  virtual bool wants_to_run() = 0;
  // Returns the figures of the core that the bot is pinned to.
  virtual std::optional<sandbox::CoreTimes> core() = 0;
};

// Keeps one bot's time, as docs/clocks.md describes. Processor time is read from the kernel. Idle time is the wall time
// while an answer is due, less the bot's running, its waiting for a processor and the referee's lateness.
class Clock {
 public:
  // Borrows `source`.
  Clock(games::TimeControl control, nanoseconds allowance, UsageSource& source);

  // Starts timing an answer, and returns the remaining time to tell the bot.
  std::chrono::milliseconds ask();
  // Replaces ask() where the time between questions is not on the clock. Call it after read(). Of the processor time
  // used so far, only `already` is charged to this answer.
  void ask_afresh(nanoseconds already);
  // Notes a stretch of wall time that was too short for the bot to have slept in it.
  void pass(nanoseconds length) { answer_wall_ += length; }
  // Reads the kernel's figures after `length` of wall time, of which `excused` may have been the referee's lateness.
  // Pass zero for a stretch in which no answer was due.
  void read(nanoseconds length, nanoseconds excused);
  // Charges the unexplained time as idle. Call it after read(), once the bot has written what may be its answer.
  void settle();
  void answered();

  // Returns the time that the bot would be told if it were asked now.
  [[nodiscard]] std::chrono::milliseconds time_left() const;
  // Returns whether the bot has exceeded its time, by the figures read so far.
  [[nodiscard]] bool out_of_time() const { return spent() > limit() || stretched(); }
  // Returns whether the bot has held the match up for very long on hardly any processor time.
  [[nodiscard]] bool stretched() const;
  [[nodiscard]] nanoseconds processor() const { return usage_.processor; }

  // Fills in every figure but the memory.
  ResourceUse resource_use();

 private:
  [[nodiscard]] nanoseconds limit() const {
    return startup_ || control_.first == nanoseconds() ? control_.time : control_.first;
  }
  [[nodiscard]] nanoseconds idle() const;
  [[nodiscard]] nanoseconds charged() const;
  [[nodiscard]] nanoseconds spent() const { return charged() - carried_; }
  [[nodiscard]] nanoseconds overlong() const;
  void consult_core();

  games::TimeControl control_;
  nanoseconds allowance_;
  UsageSource& source_;
  sandbox::Usage usage_;

  // The members from here to processor_at_ask_ describe the current answer.
  bool due_ = false;
  nanoseconds unexplained_{};  // wall time that may yet prove to be a wait which the kernel has not counted
  bool gap_ = false;           // some waiting has gone uncounted
  nanoseconds answer_wall_{};
  nanoseconds charged_at_ask_{};
  nanoseconds processor_at_ask_{};

  nanoseconds certain_{};   // time that was certainly idle
  nanoseconds doubtful_{};  // time that was either idle or an uncounted wait
  nanoseconds unconsulted_{};
  bool core_asked_ = false;
  std::optional<sandbox::CoreTimes> core_at_first_;
  sandbox::CoreTimes core_since_;

  nanoseconds carried_{};  // the charge for earlier moves on a clock per move, or else the increments so far
  nanoseconds stretch_{};
  std::chrono::milliseconds told_;
  std::optional<nanoseconds> startup_;
  nanoseconds slowest_{};
};

}  // namespace liga::referee
