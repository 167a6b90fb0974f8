#pragma once

#include <chrono>
#include <optional>

#include "liga/games/state.hpp"
#include "liga/model/record.hpp"
#include "liga/sandbox/meter.hpp"

namespace liga::referee {

using std::chrono::nanoseconds;

// Where a clock gets the kernel's figures. Tests have one that follows a script.
class Gauge {
 public:
  virtual ~Gauge() = default;

  virtual sandbox::Usage usage() = 0;
  virtual bool wants_to_run() = 0;
  // Of the core that the bot is held to.
  virtual std::optional<sandbox::CoreTimes> core() = 0;
};

// One bot's clock, as docs/clocks.md describes it. Processor time is read from the kernel. Idle time is what is left of
// the wall time, while an answer is due, after running, waiting for a processor and the referee's lateness.
class Clock {
 public:
  // Borrows `gauge`.
  Clock(games::TimeControl control, nanoseconds allowance, Gauge& gauge);

  // An answer is due from now. Gives the time to tell the bot.
  std::chrono::milliseconds ask();
  // In place of that where the time between questions is not on the clock. Call after read(). Of the processor time so
  // far, only `already` is this answer's.
  void ask_afresh(nanoseconds already);
  // Wall time has passed, too little for the bot to have slept in it.
  void pass(nanoseconds length) { answer_wall_ += length; }
  // Reads the kernel's figures after `length` of wall time, of which `excused` may have been the referee's lateness.
  // Pass zero for a stretch in which no answer was due.
  void read(nanoseconds length, nanoseconds excused);
  // The answer is in, or at least the bot has written something that may be it. Call after read().
  void settle();
  void answered();

  // Whether the bot has overstepped, by the figures so far.
  [[nodiscard]] bool out_of_time() const { return spent() > limit() || stretched(); }
  // It has held the match up for very long on hardly any processor time.
  [[nodiscard]] bool stretched() const;
  [[nodiscard]] nanoseconds processor() const { return usage_.processor; }

  // All but the memory.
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
  Gauge& gauge_;
  sandbox::Usage usage_;

  // The answer in hand.
  bool due_ = false;
  nanoseconds unexplained_{};  // it may yet turn out to be a wait that the kernel has not booked
  bool gap_ = false;           // some waiting has gone uncounted
  nanoseconds answer_wall_{};
  nanoseconds charged_at_ask_{};
  nanoseconds processor_at_ask_{};

  nanoseconds certain_{};   // idle time
  nanoseconds doubtful_{};  // idle time, or waiting that went uncounted
  nanoseconds unconsulted_{};
  bool core_asked_ = false;
  std::optional<sandbox::CoreTimes> core_at_first_;
  sandbox::CoreTimes core_since_;

  nanoseconds carried_{};  // charged for earlier moves, on a clock per move
  nanoseconds stretch_{};
  std::chrono::milliseconds told_;
  std::optional<nanoseconds> startup_;
  nanoseconds slowest_{};
};

}  // namespace liga::referee
