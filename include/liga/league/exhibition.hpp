#pragma once

#include <functional>

#include "liga/model/fixture_player.hpp"

namespace liga::league {

// Fixtures between the same bots, outside any league.
struct Exhibition {
  Fixture table;  // all but the number and the key
  Key secret;
  std::int64_t fixtures = 1;
};

// Gives `take` each record in order of number, in flat memory. `tick` is called several times a second.
// Throws HostError if a fixture is void three times, or Interrupted.
void play_exhibition(FixturePlayer& player, const Exhibition& exhibition, const std::function<void(Record)>& take,
                     const std::function<void()>& tick);

}  // namespace liga::league
