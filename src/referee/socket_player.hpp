#pragma once

#include "bot_process.hpp"
#include "connection.hpp"
#include "slot_context.hpp"

namespace liga::referee {

// One seat in a match over TCP: a process, its connection, its clock for each move and its allowance between them.
// The kernel's figures for a tree are dear, so a move that is answered at once needs none.
class SocketPlayer {
 public:
  using Moment = std::chrono::steady_clock::time_point;

  SocketPlayer(SlotContext& slot, const games::Tcp& tcp, const Setup& setup);

  BotProcess& process() { return process_; }
  [[nodiscard]] games::Seat seat() const { return setup_.seat; }

  // Takes what the state has for this seat. With `due`, an answer is awaited once all of that has been sent.
  void tell(games::State& state, bool due, Moment now);
  // Around a pause of the whole table.
  void stop() { process_.tree().set_stopped(true); }
  void go_on(Moment now);
  // The match is over, so whatever it has yet to be sent goes now.
  void wind_up() { is_winding_up_ = true; }

  // Sends the next block if the bot is ready for it, and says whether it did.
  bool deliver(Moment now);
  // Whether the turn must wait for it, and whether it has a block that could go soon.
  [[nodiscard]] bool holds_up() const { return due_ || is_behind(); }
  [[nodiscard]] bool is_pacing() const { return !backlog_.empty() && !is_resting(); }
  // Whether the loop should come back soon even if nothing wakes it.
  [[nodiscard]] bool wants_look() const { return is_pacing() || (is_asked_ && !is_timed_); }

  // Gives the state the answer, the miss or the fault, if there is one by now.
  void decide(games::State& state, Moment now);
  // Every so often: its memory, and its processor time between questions.
  void audit();
  // Before the loop waits.
  void listen();

  // Kills it, in the two halves that a tree's death has.
  void dismiss();
  SeatResult seat_result();

 private:
  [[nodiscard]] bool is_behind() const;
  [[nodiscard]] bool is_resting() const { return has_spent_allowance_ && !holds_up() && !is_winding_up_; }
  bool is_ready(Moment now);
  void start_move(Moment now);
  void time_move(Moment now, bool has_answer);
  void end_move(Moment now);
  std::optional<games::RuleViolation> why_no_answer(Moment now);
  games::RuleViolation blame_silence();
  void declare(games::State& state, games::RuleViolation violation);

  const games::Tcp& tcp_;
  Setup setup_;
  BotProcess process_;
  Connection connection_;
  Clock clock_;
  SelfWatch referee_;

  std::string backlog_;
  Moment paced_since_;
  std::optional<nanoseconds> processor_when_late_;

  bool due_ = false;
  bool is_asked_ = false;  // its question has gone
  bool is_timed_ = false;  // and the clock is running
  bool has_answered_ = false;
  Moment asked_at_;
  Moment read_at_;
  std::optional<Moment> closed_at_;
  nanoseconds slowest_quick_{};

  nanoseconds in_moves_{};  // of its processor time
  nanoseconds before_move_{};
  nanoseconds memory_read_at_{};
  bool has_spent_allowance_ = false;
  bool is_winding_up_ = false;

  std::optional<Fault> fault_;
  Transcript transcript_;
};

}  // namespace liga::referee
