#pragma once

#include "liga/games/game.hpp"

namespace liga::games::holdem {

// Describes the game of docs/holdem.md.
Game game();

// These two are the members of Game that have the same names.
std::vector<Message> run_trials(const Settings& settings, const CandidatePlayer& candidate);
Json rules_page(const Settings& settings, Locale locale);

}  // namespace liga::games::holdem
