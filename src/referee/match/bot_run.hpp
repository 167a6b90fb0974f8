#pragma once

#include <string>
#include <string_view>

#include "match/bot_process.hpp"
#include "match/clock.hpp"

namespace liga::referee {

// One process of a bot that is started afresh for each turn, unless it asks to stay. It borrows the launch.
//
// The sandbox is set up before the clock starts, and a turn's time ends with the bot's last output. So a bot pays for
// neither being started nor exiting.
class BotRun {
 public:
  enum class End { asked_to_stay, ended, out_of_time, too_long };
  struct Output {
    std::string text;  // what came in time, without the line that asks to stay
    End end = End::ended;
  };

  BotRun(SlotContext& slot, const Launch& launch, games::TimeControl control);

  // Sends a turn's input, and waits for its output. A bot that asks to stay is stopped until the next turn.
  Output play_turn(std::string input, std::string_view stay_line);
  // Explains a turn that ended with End::out_of_time.
  games::RuleViolation timeout(std::string_view printed);
  // Kills the process, and reads the rest of its standard error.
  void end();

  BotProcess& process() { return process_; }
  // Returns the time of all the run's turns so far.
  [[nodiscard]] const ResourceUse& resource_use() const { return resource_use_; }

 private:
  std::optional<End> read_lines(std::string& text, std::string_view stay_line);

  SlotContext& slot_;
  const Launch& launch_;
  games::TimeControl control_;
  BotProcess process_;
  Clock clock_;
  ResourceUse resource_use_;
  bool has_answered_ = false;
};

}  // namespace liga::referee
