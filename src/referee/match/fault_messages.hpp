#pragma once

#include <optional>
#include <string_view>

#include "liga/games/state.hpp"
#include "liga/referee/match/launch.hpp"
#include "liga/sandbox/meter.hpp"

// These functions word the faults that no game's rules decide. Faults are public, so none quotes standard error.
namespace liga::referee {

games::RuleViolation ending_fault(const sandbox::StopCause& ending, const Launch& launch,
                                  std::string_view standard_error);

// Adds to a fault's words the system calls that may be its real cause, if there are any.
void name_unlisted_calls(games::RuleViolation& fault, const std::vector<std::string>& calls, const Launch& launch);

// Says what a bot was doing when its time ran out.
struct TimeoutFacts {
  games::TimeControl control;
  ResourceUse resource_use;
  bool stretched = false;
  bool unread_input = false;
  bool awaited_input = false;
  std::string_view part_of_line;
  std::optional<sandbox::Meter::Wait> wait;  // set if the bot was asleep on anything but its input
  games::ReplyShape shape{};
  std::size_t lines_printed = 0;  // the whole lines of a reply that was begun
  std::string_view last_printed{};
};

games::RuleViolation timeout_fault(const TimeoutFacts& facts);
games::RuleViolation waiting_fault(sandbox::Meter::Wait wait, games::TimeControl control);
games::RuleViolation long_line_fault(std::string_view line, std::size_t limit);

}  // namespace liga::referee
