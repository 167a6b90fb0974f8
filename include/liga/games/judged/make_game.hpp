#pragma once

#include "liga/games/judged/definition.hpp"

namespace liga::games::judged {

// Makes a game from the files of its folder. Throws UsageError for a mistake in game.jsonc, or for a file that it names
// and that is missing.
Game make_game(std::vector<File> files, std::optional<Program> judge = std::nullopt);

}  // namespace liga::games::judged
