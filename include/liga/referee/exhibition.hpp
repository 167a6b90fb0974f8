#pragma once

#include <functional>

#include "liga/model/fixture_player.hpp"

namespace liga::referee {

// Fixtures outside any league.
struct Exhibition {
  Fixture table;                          // all but the number, the key and the bots
  std::vector<std::vector<Bot>> lineups;  // they take turns
  Key secret;
  std::int64_t fixtures = 1;
  std::int64_t to_a_key = 1;  // how many in a row are dealt the same cards
};

// Gives `take` each record in order of number, in flat memory, for as long as it returns true. `tick` is called several
// times a second. Throws HostError if a fixture is void three times, or Interrupted.
void play_exhibition(FixturePlayer& player, const Exhibition& exhibition, const std::function<bool(Record)>& take,
                     const std::function<void()>& tick);

}  // namespace liga::referee
