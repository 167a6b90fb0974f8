#include "match/pipe_seat.hpp"

#include "liga/core/text.hpp"
#include "liga/games/judge_program.hpp"
#include "match/fault_messages.hpp"

namespace liga::referee {
namespace {

using std::chrono::milliseconds;
using Holds = LineBuffer::Holds;
using Reading = sandbox::Meter::Reading;

// Memory has to be touched to be resident, and in this much processor time a bot can touch only a few MiB.
constexpr milliseconds kBetweenMemoryReadings{2};

constexpr milliseconds kStuckAfter{60};

constexpr LineBuffer::Rules kJudgedLines{games::judged::kLongestReplyLine, true};

std::string_view without_return(std::string_view line) {
  return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
}

}  // namespace

PipeSeat::PipeSeat(SlotContext& slot, const SeatSetup& setup)
    : setup_(setup),
      process_(slot, setup.launch, setup.has_judge ? kJudgedLines : LineBuffer::Rules()),
      clock_(setup.time_control, setup.launch.allowance, process_),
      told_(setup.time_control.time) {
  if (setup.launch.too_large) pending_fault_ = fault_for({sandbox::StopCause::Cause::memory});
}

void PipeSeat::tell(games::State& state, bool due) {
  if (fault_) return;
  due_ = due;
  if (due) told_ = clock_.ask();
  if (due && setup_.has_judge) shape_ = state.reply_shape(setup_.seat);
  std::string& unsent_input = process_.unsent_input();
  const std::size_t unsent = unsent_input.size();
  state.tell(setup_.seat, told_, unsent_input);
  if (setup_.silence == SilencePolicy::until_stuck) {
    transcript_.input.append(unsent_input, unsent);
    if (due) transcript_.received.reset();
    silent_for_ = {};
  }
  process_.send();
}

// Takes the lines of a due reply that are not its last out of the buffer, and says what the buffer then holds. It stops
// once the reply is too long, so that the state is given that reply and refuses it.
Holds PipeSeat::scan() {
  for (LineBuffer& lines = process_.lines();; lines.pop()) {
    const Holds holds = lines.scan();
    if (holds != Holds::line || !due_ || shape_.ends_with(earlier_count_ + 1, lines.front()) ||
        earlier_lines_.size() > games::judged::kLongestReply)
      return holds;
    earlier_lines_.append(without_return(lines.front())).append(1, '\n');
    ++earlier_count_;
  }
}

void PipeSeat::read_what_is_left() {
  for (std::optional<std::size_t> before; before != earlier_count_; scan()) {
    before = earlier_count_;
    process_.read_remaining();
  }
}

void PipeSeat::pass(nanoseconds length) {
  served_ = false;
  if (due_) clock_.pass(length);
}

void PipeSeat::read(const Interval& interval) {
  const bool served = std::exchange(served_, false);
  if (fault_ || pending_fault_) return;
  // A bot that has written, or that had no room to write, may have been waiting for the referee.
  const nanoseconds late = served ? std::min(interval.lateness, interval.length) : nanoseconds();
  clock_.read(interval.stalled ? nanoseconds() : interval.length, interval.stalled ? nanoseconds() : late);
  if (due_ && process_.all_sent() && scan() == Holds::line) clock_.settle();

  // If the tree has ended, decide() reports that as the fault once the bot's last lines have been used.
  if (process_.tree().ending()) return;
  watch_memory();
  if (!pending_fault_ && clock_.out_of_time()) time_out();
  if (!pending_fault_ && due_ && !served && !interval.stalled) watch_silence(interval);
}

void PipeSeat::watch_memory() {
  if (clock_.processor() - memory_read_at_ < kBetweenMemoryReadings) return;
  memory_read_at_ = clock_.processor();
  process_.tree().check_memory();
  if (const auto& ending = process_.tree().ending()) pending_fault_ = fault_for(*ending);
}

void PipeSeat::watch_silence(const Interval& interval) {
  if (process_.output_closed()) {
    closed_for_ += interval.length;
    if (closed_for_ > kTimeToEnd) time_out();
  } else if (setup_.silence == SilencePolicy::until_stuck) {
    silent_for_ += interval.length;
    if (silent_for_ < kStuckAfter || !process_.all_sent()) return;
    // An answer that was written just before the threads were examined is still in the pipe.
    const bool reading = process_.tree().meter().reads_input() == Reading::alone;
    read_what_is_left();
    if (reading && scan() == Holds::no_line) time_out();
  }
}

void PipeSeat::time_out() {
  sandbox::ProcessTree& tree = process_.tree();
  const bool silent = due_ && scan() == Holds::no_line;
  // Most bots are back in a read if their time runs out just before an answer, so a read counts only for an idle bot.
  const ResourceUse resource_use = clock_.resource_use();
  const bool mostly_idle =
      setup_.silence == SilencePolicy::until_stuck || resource_use.slowest > setup_.time_control.time / 2;
  transcript_.awaited_input = silent && mostly_idle && tree.meter().reads_input() != Reading::no;
  const bool hangs =
      silent && resource_use.idle > setup_.time_control.time / 10 && tree.meter().reads_input() == Reading::no;
  const bool closed = silent && process_.output_closed();
  const std::string_view earlier = trim(earlier_lines_);
  pending_fault_ = timeout_fault({setup_.time_control, resource_use, clock_.stretched(), due_ && !process_.all_sent(),
                                  transcript_.awaited_input, process_.lines().front(),
                                  hangs ? tree.meter().waits_for() : std::nullopt, shape_, earlier_count_,
                                  earlier.substr(earlier.rfind('\n') + 1)});
  tree.await_death();
  if (hangs) name_unlisted_calls(*pending_fault_, tree.unlisted_calls(), setup_.launch);
  if (!closed) return;
  transcript_.awaited_input = false;
  if (tree.ending()) {
    pending_fault_.reset();
  } else {
    pending_fault_ = {FaultKind::exit, {"exit.closed_output"}};
  }
}

void PipeSeat::decide(games::State& state) {
  if (!due_) return;
  if (pending_fault_) return declare_fault(state, *pending_fault_);
  const auto& ending = process_.tree().ending();
  if (ending) {
    process_.end_input();
    read_what_is_left();
  }
  const Holds holds = scan();
  if (holds == Holds::overlong_line)
    return declare_fault(state, long_line_fault(process_.lines().front(), process_.lines().longest()));
  // A line counts only once the question has been sent, or a bot that never reads could grow its input without end.
  if (holds == Holds::line && process_.all_sent()) return take_line(state);
  if (!ending) return;
  // A last line needs no line feed if the bot exited by itself. After a crash it may be only half a line.
  const std::string_view last = process_.lines().front();
  if (ending->cause == sandbox::StopCause::Cause::exit && !trim(last).empty() &&
      shape_.ends_with(earlier_count_ + 1, last))
    return take_line(state);
  declare_fault(state, fault_for(*ending));
}

void PipeSeat::listen() {
  if (!fault_ && !pending_fault_) process_.listen(due_ && scan() == Holds::no_line);
}

void PipeSeat::take_line(games::State& state) {
  std::string_view reply = process_.lines().front();
  if (setup_.has_judge) reply = earlier_lines_ += without_return(reply);
  if (auto violation = state.answer(setup_.seat, reply)) return declare_fault(state, std::move(*violation));
  earlier_lines_.clear();
  earlier_count_ = 0;
  process_.lines().pop();
  clock_.answered();
  due_ = false;
}

games::RuleViolation PipeSeat::fault_for(const sandbox::StopCause& ending) {
  return ending_fault(ending, setup_.launch, process_.standard_error().text());
}

void PipeSeat::declare_fault(games::State& state, games::RuleViolation violation) {
  if (!trim(process_.lines().front()).empty()) transcript_.received = trim(process_.lines().front());
  take_foul({violation.kind, state.deal(), std::move(violation.message)});
  state.forfeit(setup_.seat);
}

void PipeSeat::take_foul(Fault fault) {
  fault_ = std::move(fault);
  due_ = false;
  // The bot's clock has stopped, so the bot must not go on using the core.
  process_.end_input();
  process_.tree().kill();
}

}  // namespace liga::referee
