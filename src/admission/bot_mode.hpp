#pragma once

#include <optional>

#include "liga/games/game.hpp"
#include "liga/referee/program_cache.hpp"

namespace liga::admission {

// Finds how a bot of a game with restarts speaks, by trying its first turn in each mode. Returns nothing if it replies
// in none. Throws as playing does.
std::optional<games::BotMode> find_mode(const referee::ProgramCache& programs, sandbox::Protection protection,
                                        const games::Game& game, const Settings& settings, const Digest& program);

// Returns the same program with its mode kept in it. One that replies in no mode gets the likeliest, so that its own
// mistake is what its author is shown.
Digest with_mode(const referee::ProgramCache& programs, sandbox::Protection protection, const games::Game& game,
                 const Settings& settings, const Digest& program);

// Says which mode a bot has been found to have.
std::vector<Message> describe(const games::BotMode& mode);

}  // namespace liga::admission
