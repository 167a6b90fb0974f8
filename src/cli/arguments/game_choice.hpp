#pragma once

#include <string>

#include "arguments/options.hpp"

// Finds the game that a command is about. Only the main thread uses these. They throw UsageError if there is no such
// game or its game.jsonc has a mistake, and Refusal if it cannot be read or its judge cannot be built.
namespace liga::cli {

// A plain word such as "nim" may be both a folder here and a game in the data directory. An author means the folder
// that they are editing, and an organiser the game that they have added.
enum class Prefer { folder, added_game };

// Finds a game by the path of its folder or archive, or else by its name. Its judge need not have been built.
games::Game find_game(const Arguments& arguments, const std::string& typed, Prefer prefer = Prefer::folder);
// Finds the game that --game names, or the default game.
games::Game find_chosen_game(const Arguments& arguments, Prefer prefer = Prefer::folder);
// Returns that game ready to play.
const games::Game& chosen_game(const Arguments& arguments, Prefer prefer = Prefer::folder);

// Makes the version of a game that a log names known, if it is that of --game, or is in the data directory, or comes
// with Liga, or is in this user's cache because `liga match --log` played it.
void load_logged_game(const Arguments& arguments, const GameId& id);

}  // namespace liga::cli
