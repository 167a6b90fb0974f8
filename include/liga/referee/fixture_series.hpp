#pragma once

#include <functional>

#include "liga/model/fixture_player.hpp"

namespace liga::referee {

// Describes a run of fixtures outside any league, such as `liga match` plays. It is a plain value.
struct FixtureSeries {
  Fixture table;  // all that the fixtures share: everything but the number, the key and the bots
  std::vector<std::vector<Bot>> lineups;  // successive fixtures use these in rotation
  SecretKey secret;
  std::int64_t fixtures = 1;
  std::int64_t fixtures_per_key = 1;  // how many fixtures in a row are dealt the same cards
};

// Plays the series in bounded memory, and passes `take` each record in order until it returns false. `tick` is called
// several times a second, also on this thread. Throws Interrupted, JudgeError, or HostError at a fixture's third void.
void play_series(FixturePlayer& player, const FixtureSeries& series, const std::function<bool(FixtureRecord)>& take,
                 const std::function<void()>& tick);

}  // namespace liga::referee
