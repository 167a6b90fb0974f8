#pragma once

#include <atomic>

#include "liga/games/state.hpp"
#include "liga/model/error_passage.hpp"
#include "liga/referee/match/launch.hpp"
#include "liga/sandbox/sandbox.hpp"
#include "match/event_loop.hpp"

namespace liga::referee {

using std::chrono::nanoseconds;

// Holds what the thread that times matches keeps between them. That thread must make it, and no other may use it.
struct SlotContext {
  SlotContext(sandbox::Protection protection, const std::atomic<bool>& abandon_flag);

  // Throws Interrupted if the play is to stop.
  void throw_if_stopped() const;

  EventLoop loop;
  sandbox::Sandbox sandbox;
  Descriptor schedstat;
  const std::atomic<bool>& abandoned;
  int core = 0;             // the core that the thread and its bots are pinned to
  bool has_person = false;  // if set, the state may take any time to advance, and the bots are stopped meanwhile
};

// Describes the wall time between two readings of the clocks.
struct Interval {
  nanoseconds length{};
  nanoseconds lateness{};  // how long the referee itself was kept from running
  bool stalled = false;    // whether the referee was stopped, in which case no idle time is charged
  nanoseconds ran{};       // the referee's own processor time
};

// Measures the referee's own thread from one reading to the next.
class RefereeMeter {
 public:
  explicit RefereeMeter(const SlotContext& slot) : slot_(slot) {}

  void restart();
  // Describes the last `length` of wall time.
  Interval read(nanoseconds length);

 private:
  const SlotContext& slot_;
  sandbox::ThreadTimes times_;
  std::uint64_t resumed_ = 0;
};

// A bot that closes its output or its connection gets this long to end, because how it ends explains more.
constexpr std::chrono::milliseconds kTimeToEnd{250};

// A league match waits out a silent bot's clock. A trial stops as soon as the bot can only be waiting for more input.
enum class SilencePolicy { whole_clock, until_stuck };

// Says which program plays in one seat of a match, and under what conditions.
struct SeatSetup {
  games::Seat seat{};
  Launch launch;
  games::TimeControl time_control;
  SilencePolicy silence = SilencePolicy::whole_clock;
  bool has_judge = false;  // if set, a reply may have several lines, and those may be long or blank
};

// Records a bot's exchange, to explain a failed trial. The input is kept only with SilencePolicy::until_stuck.
struct Transcript {
  std::string input;
  std::optional<std::string> received;
  bool awaited_input = false;
};

// Holds one seat's result: time, memory, fault and standard error.
struct SeatResult {
  ResourceUse resource_use;
  std::optional<Fault> fault;
  std::string standard_error;
  std::chrono::milliseconds last_told{};
  Transcript transcript;
  std::vector<ErrorPassage> passages;
};

}  // namespace liga::referee
