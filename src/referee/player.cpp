#include "player.hpp"

#include "blame.hpp"
#include "liga/core/text.hpp"

namespace liga::referee {
namespace {

using std::chrono::milliseconds;
using Holds = LineBuffer::Holds;
using Reading = sandbox::Meter::Reading;

// Memory has to be touched to be resident, and in this much processor time a bot can touch only a few MiB.
constexpr milliseconds kBetweenMemoryReadings{2};

constexpr milliseconds kStuckAfter{60};

}  // namespace

Player::Player(EventLoop& loop, sandbox::Sandbox& sandbox, const Setup& setup)
    : setup_(setup),
      process_(loop, sandbox, setup.launch, setup.core),
      clock_(setup.time_control, setup.launch.language->allowance, process_),
      told_(setup.time_control.time) {
  if (setup.launch.too_large) doom_ = blame({sandbox::Ending::Cause::memory});
}

void Player::tell(games::State& state, bool due) {
  if (fault_) return;
  due_ = due;
  if (due) told_ = clock_.ask();
  std::string& outbox = process_.outbox();
  const std::size_t unsent = outbox.size();
  state.tell(setup_.seat, told_, outbox);
  if (setup_.patience == Patience::until_stuck) {
    transcript_.input.append(outbox, unsent);
    if (due) transcript_.received.reset();
    silent_for_ = {};
  }
  process_.send();
}

void Player::pass(nanoseconds length) {
  served_ = false;
  if (due_) clock_.pass(length);
}

void Player::read(const Step& step) {
  const bool served = std::exchange(served_, false);
  if (fault_ || doom_) return;
  // A bot that has written, or that had no room to, may have been waiting for the referee.
  const nanoseconds late = served ? std::min(step.lateness, step.length) : nanoseconds();
  clock_.read(step.stalled ? nanoseconds() : step.length, step.stalled ? nanoseconds() : late);
  if (due_ && process_.all_sent() && process_.lines().scan() == Holds::line) clock_.settle();

  // A tree that has ended is blamed for that, once its last lines have been used.
  if (process_.tree().ending()) return;
  watch_memory();
  if (!doom_ && clock_.out_of_time()) overstep();
  if (!doom_ && due_ && !served && !step.stalled) watch_silence(step);
}

void Player::watch_memory() {
  if (clock_.processor() - memory_read_at_ < kBetweenMemoryReadings) return;
  memory_read_at_ = clock_.processor();
  process_.tree().check_memory();
  if (const auto& ending = process_.tree().ending()) doom_ = blame(*ending);
}

void Player::watch_silence(const Step& step) {
  if (process_.output_closed()) {
    closed_for_ += step.length;
    if (closed_for_ > kTimeToEnd) overstep();
  } else if (setup_.patience == Patience::until_stuck) {
    silent_for_ += step.length;
    if (silent_for_ < kStuckAfter || !process_.all_sent()) return;
    // An answer written just before the look at its threads is still in the pipe.
    const bool reading = process_.tree().meter().reads_input() == Reading::alone;
    process_.read_remains();
    if (reading && process_.lines().scan() == Holds::no_line) overstep();
  }
}

void Player::overstep() {
  sandbox::ProcessTree& tree = process_.tree();
  const bool silent = due_ && process_.lines().scan() == Holds::no_line;
  // Most bots are back in a read when their time runs out just before an answer, so it counts only for an idle one.
  const ResourceUse resource_use = clock_.resource_use();
  const bool mostly_idle =
      setup_.patience == Patience::until_stuck || resource_use.slowest > setup_.time_control.time / 2;
  transcript_.awaited_input = silent && mostly_idle && tree.meter().reads_input() != Reading::no;
  const bool hangs =
      silent && resource_use.idle > setup_.time_control.time / 10 && tree.meter().reads_input() == Reading::no;
  const bool closed = silent && process_.output_closed();
  doom_ = blame_clock({setup_.time_control, resource_use, clock_.stretched(), due_ && !process_.all_sent(),
                       transcript_.awaited_input, process_.lines().front(),
                       hangs ? tree.meter().waits_for() : std::nullopt});
  tree.await_death();
  if (!closed) return;
  transcript_.awaited_input = false;
  if (tree.ending()) {
    doom_.reset();
  } else {
    doom_ = {FaultKind::exit, {"exit.closed_output"}};
  }
}

void Player::decide(games::State& state) {
  if (!due_) return;
  if (doom_) return declare(state, *doom_);
  const auto& ending = process_.tree().ending();
  if (ending) {
    process_.end_input();
    process_.read_remains();
  }
  const Holds holds = process_.lines().scan();
  if (holds == Holds::overlong_line) return declare(state, blame_long_line(process_.lines().front()));
  // Answers to questions that it has not even made room for would let the outbox grow without end.
  if (holds == Holds::line && process_.all_sent()) return take_line(state);
  if (ending) take_ending(state, *ending);
}

void Player::listen() {
  if (!fault_ && !doom_) process_.listen(due_ && process_.lines().scan() == Holds::no_line);
}

void Player::take_line(games::State& state) {
  if (auto violation = state.answer(setup_.seat, process_.lines().front()))
    return declare(state, std::move(*violation));
  process_.lines().pop();
  clock_.answered();
  due_ = false;
}

// A last line needs no ending if the bot finished by itself. After a crash it may be only half of one.
void Player::take_ending(games::State& state, const sandbox::Ending& ending) {
  if (ending.cause == sandbox::Ending::Cause::exit && !trim(process_.lines().front()).empty()) return take_line(state);
  declare(state, blame(ending));
}

games::RuleViolation Player::blame(const sandbox::Ending& ending) {
  return blame_ending(ending, setup_.launch, process_.standard_error().text());
}

void Player::declare(games::State& state, games::RuleViolation violation) {
  if (!trim(process_.lines().front()).empty()) transcript_.received = trim(process_.lines().front());
  fault_ = Fault{violation.kind, state.deal(), std::move(violation.message)};
  state.forfeit(setup_.seat);
  due_ = false;
  // Its clock has stopped, so it must not go on using the core.
  process_.end_input();
  process_.tree().kill();
}

}  // namespace liga::referee
