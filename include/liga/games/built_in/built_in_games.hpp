#pragma once

#include "liga/games/game.hpp"

namespace liga::games {

// Returns the games that come with Liga, for a Catalogue: those whose rules are compiled in, and then those in the
// repository's folder games/, which have judges. Any thread may call these functions.
std::vector<Game> built_in_games();

// Returns the embedded files below a folder of the repository, by their paths from there.
std::vector<File> resource_folder(const std::string& folder);

}  // namespace liga::games
