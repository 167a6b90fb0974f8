#pragma once

#include <chrono>
#include <set>
#include <string>

#include "match/bot_process.hpp"

namespace liga::referee {

// Gives a bot time, off the clock, to write to standard error after its match is over. The time is measured in the
// bot's own processor time, so a busy host takes none of it away.
class ExitGrace {
 public:
  // Starts the grace. It borrows `process`.
  explicit ExitGrace(BotProcess& process);

  // Returns false once the bot has ended, has used its time, is asleep with nothing more to be read from it, or keeps
  // repeating answers although its input has ended.
  bool continues();

 private:
  bool discard_output();

  BotProcess* process_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  nanoseconds processor_at_start_;
  std::set<std::string> late_lines_;  // what the bot has written to standard output since the match
  std::size_t repeats_ = 0;
};

}  // namespace liga::referee
