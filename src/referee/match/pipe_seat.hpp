#pragma once

#include <optional>

#include "liga/games/state.hpp"
#include "match/bot_process.hpp"
#include "match/clock.hpp"
#include "match/slot_context.hpp"

namespace liga::referee {

// Runs one seat of a match over pipes. It owns the process and the clock, and decides when the bot has answered or
// faulted. It borrows its setup.
class PipeSeat {
 public:
  PipeSeat(SlotContext& slot, const SeatSetup& setup);

  BotProcess& process() { return process_; }
  Clock& clock() { return clock_; }
  [[nodiscard]] games::Seat seat() const { return setup_.seat; }

  // Sends what the state has for this seat. With `due`, an answer is awaited from now on.
  void tell(games::State& state, bool due);
  [[nodiscard]] bool due() const { return due_; }

  void handle_events() { served_ = process_.handle_events() || served_; }
  // Replaces handle_events() when the referee has not slept since it asked.
  void look_for_answer() {
    if (due_) process_.read_output();
    served_ = true;
  }
  // Notes an interval that was too short to be worth reading the kernel's figures.
  void pass(nanoseconds length);
  // Reads the kernel's figures after a longer interval, and checks the bot's time and memory.
  void read(const Interval& interval);
  // Gives the state the answer or the fault, if there is one by now.
  void decide(games::State& state);
  // Call this before the loop waits.
  void listen();

  // Gives the bot a fault that the state has found by itself.
  void take_foul(Fault fault);

  [[nodiscard]] games::SeatStatus status() const {
    return {clock_.time_left(), fault_ ? std::optional(fault_->kind) : std::nullopt};
  }
  [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }
  [[nodiscard]] std::chrono::milliseconds last_told() const { return told_; }

  Transcript& transcript() { return transcript_; }

 private:
  LineBuffer::Holds scan();
  void read_what_is_left();
  void watch_memory();
  void watch_silence(const Interval& interval);
  void time_out();
  void take_line(games::State& state);
  void declare_fault(games::State& state, games::RuleViolation violation);
  games::RuleViolation fault_for(const sandbox::StopCause& ending);

  const SeatSetup& setup_;
  BotProcess process_;
  Clock clock_;
  bool due_ = false;
  games::ReplyShape shape_;
  std::string earlier_lines_;  // the lines of the due reply that are not its last, each with a line feed
  std::size_t earlier_count_ = 0;
  bool served_ = false;  // whether the referee has moved bytes for the bot in this interval
  std::chrono::milliseconds told_;
  nanoseconds memory_read_at_{};  // the bot's processor time when its memory was last read
  nanoseconds closed_for_{};
  nanoseconds silent_for_{};
  std::optional<games::RuleViolation> pending_fault_;  // declared when an answer is next due
  std::optional<Fault> fault_;
  Transcript transcript_;
};

}  // namespace liga::referee
