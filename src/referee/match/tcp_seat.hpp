#pragma once

#include "match/bot_process.hpp"
#include "match/slot_context.hpp"
#include "match/tcp_connection.hpp"

namespace liga::referee {

// Runs one seat of a match over TCP. It owns the process, the connection and the clock, and limits thinking between
// moves. Reading the kernel's figures for a tree is costly, so a move that is answered at once is not measured.
class TcpSeat {
 public:
  using Moment = std::chrono::steady_clock::time_point;

  TcpSeat(SlotContext& slot, const games::TcpTransport& tcp, const SeatSetup& setup);

  BotProcess& process() { return process_; }
  [[nodiscard]] games::Seat seat() const { return setup_.seat; }

  // Queues what the state has for this seat. With `due`, an answer is awaited once all of that has been sent.
  void tell(games::State& state, bool due, Moment now);
  // These two surround a pause of the whole table.
  void stop() { process_.tree().set_stopped(true); }
  void resume(Moment now);
  // Lets all queued blocks go now, because the match is over.
  void finish_sending() { is_finishing_ = true; }

  // Sends the next block if the bot is ready for it, and says whether it did.
  bool deliver(Moment now);
  // Returns whether the turn must wait for this bot, because it owes an answer or is far behind with its reading.
  [[nodiscard]] bool blocks_turn() const;
  [[nodiscard]] bool has_block_to_send() const { return !backlog_.empty() && !is_suspended(); }
  // Returns whether the loop should come back soon even if no event wakes it.
  [[nodiscard]] bool needs_polling() const { return has_block_to_send() || (asked_at_ && !is_timed_); }

  // Gives the state the answer, the miss or the fault, if there is one by now.
  void decide(games::State& state, Moment now);
  // Checks the bot's memory, and its processor time between questions. Call it periodically.
  void check_resources();
  // Call this before the loop waits.
  void listen();

  // kill() does not wait for the bot to die, and seat_result() does.
  void kill();
  SeatResult seat_result();

 private:
  [[nodiscard]] bool is_suspended() const { return has_spent_allowance_ && !blocks_turn() && !is_finishing_; }
  bool is_ready(Moment now);
  void note_place_of(std::string_view block);
  void time_move(Moment now, bool has_answer);
  void end_move(Moment now);
  std::optional<games::RuleViolation> why_no_answer(Moment now);
  games::RuleViolation silence_fault();
  void declare_fault(games::State& state, games::RuleViolation violation);

  const games::TcpTransport& tcp_;
  SeatSetup setup_;
  BotProcess process_;
  TcpConnection connection_;
  Clock clock_;
  RefereeMeter referee_;

  std::string backlog_;
  int deals_begun_ = 0;
  Moment last_block_at_;
  std::optional<nanoseconds> processor_when_late_;

  bool due_ = false;
  std::optional<Moment> asked_at_;  // set once the question has been sent
  bool is_timed_ = false;           // whether the clock is running for that question
  bool has_answered_ = false;
  Moment read_at_;
  std::optional<Moment> closed_at_;
  nanoseconds slowest_quick_{};

  nanoseconds in_moves_{};  // the processor time that the bot has used in its moves
  nanoseconds before_move_{};
  nanoseconds memory_read_at_{};
  bool has_spent_allowance_ = false;
  bool is_finishing_ = false;

  std::optional<Fault> fault_;
  Transcript transcript_;
};

}  // namespace liga::referee
