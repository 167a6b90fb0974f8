#pragma once

#include <memory>
#include <string>

#include "liga/referee/match/launch.hpp"
#include "liga/sandbox/process_tree.hpp"
#include "match/clipped_text.hpp"
#include "match/clock.hpp"
#include "match/event_loop.hpp"
#include "match/line_buffer.hpp"
#include "match/passage_keeper.hpp"
#include "match/slot_context.hpp"
#include "match/write_alarm.hpp"

namespace liga::referee {

// Writes lines to a bot's process tree and reads lines from it. Nothing here blocks, and every buffer has a cap.
class BotProcess final : public UsageSource {
 public:
  // Begins to start the bot. Call tree().await_start() before anything else.
  BotProcess(SlotContext& slot, const Launch& launch, LineBuffer::Rules line_rules = {})
      : slot_(slot), tree_(slot.sandbox.start(launch.job)), allowance_(launch.allowance), lines_(line_rules) {}

  sandbox::ProcessTree& tree() { return *tree_; }
  // Returns the start-up time that the bot's language gets off the clock.
  [[nodiscard]] std::chrono::milliseconds allowance() const { return allowance_; }

  // Append here and call send(). Bytes that do not fit in the pipe go later, and bytes for a closed pipe are dropped.
  std::string& unsent_input() { return unsent_input_; }
  void send();
  [[nodiscard]] bool all_sent() const { return unsent_input_.empty(); }

  // Makes the loop wake for standard error and for the tree's end, and with `for_line` for standard output too.
  void listen(bool for_line);
  // Handles the events that the loop has found. Returns whether the bot may have been waiting for the referee.
  bool handle_events();
  // Reads standard output once, unless a line is already buffered. Returns whether it got bytes or the end.
  bool read_output();
  // Reads standard error once, and returns whether it got bytes or the end.
  bool read_errors();
  // Reads what a tree that has ended left in its pipes: up to one line, and all of standard error.
  void read_remaining();

  // Ends the last deal's standard error. Call it before the bot is sent anything of `deal`, which may be
  // kAfterLastDeal. It makes no system call for a bot that has never written any, except the first time.
  void begin_deal(int deal);
  // Returns standard error by deal, as that of `seat`. Call it once, after read_remaining().
  std::vector<ErrorPassage> take_passages(games::Seat seat) { return passages_.take(index_of(seat)); }

  LineBuffer& lines() { return lines_; }
  [[nodiscard]] bool output_closed() const { return !tree_->output; }
  [[nodiscard]] const ClippedText& standard_error() const { return standard_error_; }
  // Returns standard error since the last call.
  std::string take_standard_error() { return std::exchange(standard_error_, {}).text(); }

  void end_input();
  // Removes all the bot's descriptors from the loop, and kills its tree without waiting.
  void kill();

  sandbox::Usage usage() override { return tree_->meter().usage(); }
  bool wants_to_run() override { return tree_->meter().wants_to_run(); }
  std::optional<sandbox::CoreTimes> core() override { return sandbox::read_core_times(slot_.core); }

 private:
  bool await_rest();
  void keep_errors(std::string_view bytes);
  [[nodiscard]] bool has_yet_to_read_deal() const;

  SlotContext& slot_;
  std::unique_ptr<sandbox::ProcessTree> tree_;
  std::chrono::milliseconds allowance_;
  DescriptorWatch input_watch_{slot_.loop, DescriptorWatch::For::writing};
  DescriptorWatch output_watch_{slot_.loop};
  DescriptorWatch errors_watch_{slot_.loop};
  DescriptorWatch events_watch_{slot_.loop};
  std::string unsent_input_;
  ClippedText standard_error_;
  PassageKeeper passages_;
  WriteAlarm errors_alarm_;
  int deal_ = 1;
  int earlier_deal_ = 0;
  bool has_sure_start_ = true;    // whether the bot was known to be at rest when this deal began
  std::size_t sent_in_deal_ = 0;  // the bytes that have gone into its input pipe since then
  int fruitless_waits_ = 0;
  LineBuffer lines_;
};

}  // namespace liga::referee
