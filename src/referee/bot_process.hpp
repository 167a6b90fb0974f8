#pragma once

#include <memory>
#include <string>

#include "clipped_text.hpp"
#include "clock.hpp"
#include "event_loop.hpp"
#include "liga/referee/program_cache.hpp"
#include "liga/sandbox/sandbox.hpp"
#include "line_buffer.hpp"

namespace liga::referee {

// A bot's process tree, as lines in and lines out. Nothing here blocks on the bot, and every buffer has a cap.
class BotProcess final : public Gauge {
 public:
  // Begins the start, which tree().await_start() completes.
  BotProcess(EventLoop& loop, sandbox::Sandbox& sandbox, const Launch& launch, int core);

  sandbox::ProcessTree& tree() { return *tree_; }
  // The start-up time that its language gets off the clock.
  [[nodiscard]] std::chrono::milliseconds allowance() const { return allowance_; }

  // Append to this, then send(). What the pipe has no room for goes later, and what a closed pipe refuses is dropped.
  std::string& outbox() { return outbox_; }
  void send();
  [[nodiscard]] bool all_sent() const { return outbox_.empty(); }

  // Asks the loop to tell of standard error and of the tree's end, and of standard output if a line is wanted.
  void listen(bool for_line);
  // Acts on what the loop has found, and says whether the bot had been waiting on the referee for any of it.
  bool pump();
  // One read of standard output, unless a line is already in hand. Says whether it got anywhere.
  bool read_output();
  // The same for standard error.
  bool read_errors();
  // Reads what a tree that has ended left in its pipes: up to one line, and all of standard error.
  void read_remains();

  LineBuffer& lines() { return lines_; }
  [[nodiscard]] bool output_closed() const { return !tree_->output; }
  [[nodiscard]] const ClippedText& standard_error() const { return standard_error_; }

  void end_input();
  // From now on the loop hears nothing of it.
  void stop_listening();

  sandbox::Usage usage() override { return tree_->meter().usage(); }
  bool wants_to_run() override { return tree_->meter().wants_to_run(); }
  std::optional<sandbox::CoreTimes> core() override { return sandbox::read_core_times(core_); }

 private:
  std::unique_ptr<sandbox::ProcessTree> tree_;
  int core_;
  std::chrono::milliseconds allowance_;
  Watch input_watch_;
  Watch output_watch_;
  Watch errors_watch_;
  Watch events_watch_;
  std::string outbox_;
  ClippedText standard_error_;
  LineBuffer lines_;
};

}  // namespace liga::referee
