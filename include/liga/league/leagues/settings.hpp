#pragma once

#include <vector>

#include "liga/games/game.hpp"

namespace liga::league {

constexpr std::int64_t kMostRepeat = 100'000'000;

// What decides how a fixture is played: the game's settings and the limits.
std::vector<Setting> play_definitions(const games::Game& game);

// Those, admission's and the league's own.
std::vector<Setting> setting_definitions(const games::Game& game);

// The most entrants at one table.
std::int64_t seats_in(const games::Game& game, const Settings& settings);

}  // namespace liga::league
