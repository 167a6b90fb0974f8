#pragma once

#include <optional>
#include <string_view>

#include "liga/games/state.hpp"
#include "liga/referee/program_cache.hpp"
#include "liga/sandbox/meter.hpp"

// The sentences for faults that no game's rules decide. They are public, so none quotes standard error.
namespace liga::referee {

games::RuleViolation blame_ending(const sandbox::Ending& ending, const Launch& launch, std::string_view standard_error);

// What a bot was doing when its time ran out.
struct Overstep {
  games::TimeControl control;
  ResourceUse resource_use;
  bool stretched = false;
  bool unread_input = false;
  bool awaited_input = false;
  std::string_view part_of_line;
  std::optional<sandbox::Meter::Wait> wait;  // if it was asleep on anything but its input
};

games::RuleViolation blame_clock(const Overstep& overstep);
games::RuleViolation blame_wait(sandbox::Meter::Wait wait, games::TimeControl control);
games::RuleViolation blame_long_line(std::string_view line);

}  // namespace liga::referee
