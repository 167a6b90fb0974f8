#pragma once

#include <atomic>

#include "event_loop.hpp"
#include "liga/games/state.hpp"
#include "liga/referee/program_cache.hpp"
#include "liga/sandbox/sandbox.hpp"

namespace liga::referee {

using std::chrono::nanoseconds;

// The thread that times a match: its loop, its sandbox, and the kernel's figures for it.
struct SlotContext {
  SlotContext(sandbox::Protection protection, const std::atomic<bool>& abandon_flag);

  // Throws Interrupted if the play is to stop.
  void check_wanted() const;

  EventLoop loop;
  sandbox::Sandbox sandbox;
  Descriptor schedstat;
  const std::atomic<bool>& abandoned;
  bool has_person = false;  // a state may then take any time to advance, and the bots are stopped meanwhile
};

// What the referee found when it woke.
struct Step {
  nanoseconds length{};
  nanoseconds lateness{};  // for how much of it the referee was itself kept from running
  bool stalled = false;    // the referee was stopped, so nothing is known of who was to blame
  nanoseconds ran{};       // the referee's own processor time
};

// Measures the referee itself, from one reading to the next.
class SelfWatch {
 public:
  explicit SelfWatch(const SlotContext& slot) : slot_(slot) {}

  void restart();
  // `length` of wall time has passed.
  Step read(nanoseconds length);

 private:
  const SlotContext& slot_;
  sandbox::ThreadTimes times_;
  std::uint64_t resumed_ = 0;
};

// Output or a connection usually closes because the bot is ending, and how it ends says more.
constexpr std::chrono::milliseconds kTimeToEnd{250};

// A league match waits out a silent bot's clock. A trial need not, where the bot can only be waiting for more input.
enum class Patience { whole_clock, until_stuck };

// Who plays in one seat of a match.
struct Setup {
  games::Seat seat{};
  Launch launch;
  games::TimeControl time_control;
  Patience patience = Patience::whole_clock;
  int core = 0;
};

// Kept only with Patience::until_stuck, to explain a failed trial.
struct Transcript {
  std::string input;
  std::optional<std::string> received;
  bool awaited_input = false;
};

// And how it did.
struct SeatResult {
  ResourceUse resource_use;
  std::optional<Fault> fault;
  std::string standard_error;
  std::chrono::milliseconds last_told{};
  Transcript transcript;
};

}  // namespace liga::referee
