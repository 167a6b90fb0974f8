#pragma once

#include <optional>
#include <string>

#include "bot_process.hpp"
#include "clock.hpp"
#include "liga/games/state.hpp"
#include "slot_context.hpp"

namespace liga::referee {

// One seat in one match over pipes: a process, its clock, and the decision of when it has answered or faulted.
class Player {
 public:
  Player(EventLoop& loop, sandbox::Sandbox& sandbox, const Setup& setup);

  BotProcess& process() { return process_; }
  Clock& clock() { return clock_; }
  [[nodiscard]] games::Seat seat() const { return setup_.seat; }

  // Sends what the state has for this seat. With `due`, an answer is awaited from now on.
  void tell(games::State& state, bool due);
  [[nodiscard]] bool due() const { return due_; }

  void pump() { served_ = process_.pump() || served_; }
  // In place of pump(), when the referee has not slept since it asked.
  void look_for_answer() {
    if (due_) process_.read_output();
    served_ = true;
  }
  // After a step too short to be worth the kernel's figures.
  void pass(nanoseconds length);
  // After any other.
  void read(const Step& step);
  // Gives the state the answer or the fault, if there is one by now.
  void decide(games::State& state);
  // Before the loop waits.
  void listen();

  [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }
  [[nodiscard]] std::chrono::milliseconds last_told() const { return told_; }

  Transcript& transcript() { return transcript_; }

 private:
  void watch_memory();
  void watch_silence(const Step& step);
  void overstep();
  void take_line(games::State& state);
  void take_ending(games::State& state, const sandbox::Ending& ending);
  void declare(games::State& state, games::RuleViolation violation);
  games::RuleViolation blame(const sandbox::Ending& ending);

  const Setup& setup_;
  BotProcess process_;
  Clock clock_;
  bool due_ = false;
  bool served_ = false;  // the referee has moved bytes for it in this step
  std::chrono::milliseconds told_;
  nanoseconds memory_read_at_{};  // by the bot's processor time
  nanoseconds closed_for_{};
  nanoseconds silent_for_{};
  std::optional<games::RuleViolation> doom_;  // found in or out of turn, and declared when an answer is next due
  std::optional<Fault> fault_;
  Transcript transcript_;
};

}  // namespace liga::referee
