#pragma once

#include <vector>

#include "liga/games/game.hpp"

namespace liga::league {

constexpr std::int64_t kMostRepeat = 100'000'000;

// Returns the settings that decide how a fixture is played: the game's own and the limits.
std::vector<Setting> play_definitions(const games::Game& game);

// Returns all the settings of a league: those of play, those of admission and the league's own.
std::vector<Setting> setting_definitions(const games::Game& game);

// Returns the largest number of entrants at one table.
std::int64_t seats_in(const games::Game& game, const Settings& settings);

constexpr std::int64_t kMostInCup = 100'000;

// Returns whether a ladder of this many entrants starts to choose its fixtures a few at a time, and to rank by
// rating. Until then it queues every pair, and ranks by points per match.
bool ladder_chooses(const games::Game& game, const Settings& settings, std::size_t entrants);

}  // namespace liga::league
