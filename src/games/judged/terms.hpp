#pragma once

#include <string>
#include <vector>

#include "liga/games/judged/definition.hpp"

namespace liga::games::judged {

// A judged game with fixed settings. It borrows the definition.
struct Terms {
  // `complete` must have a value for each of the game's settings.
  Terms(const GameDefinition& game, Settings complete);

  [[nodiscard]] const Manifest& manifest() const { return definition->manifest; }
  [[nodiscard]] TableShape table() const;

  const GameDefinition* definition;
  Settings settings;
  std::size_t entrants;
  // The number of seats that the judge knows of. In a solo game it is 1, and each entrant has a run of the judge.
  std::size_t seats;
  TimeControl clock;
};

// Returns the name of the setting that gives the number of entrants in a match, or empty text if that is fixed.
std::string seats_setting_of(const Manifest& manifest);
// Returns the settings that Liga adds to the game's own: the number of entrants and the clock.
std::vector<Setting> table_settings_of(const Manifest& manifest);

}  // namespace liga::games::judged
