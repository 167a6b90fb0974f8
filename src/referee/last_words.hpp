#pragma once

#include <chrono>

#include "bot_process.hpp"

namespace liga::referee {

// The time that a bot gets, off the clock, to write to standard error after its match is over. It is measured in the
// bot's own processor time, so a busy host takes none of it away.
class LastWords {
 public:
  // The time starts now. Borrows `process`.
  explicit LastWords(BotProcess& process);

  // False once the bot has ended, has used its time, or is asleep with nothing more to be read from it.
  bool awaited();

 private:
  BotProcess* process_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::chrono::nanoseconds processor_at_start_;
};

}  // namespace liga::referee
