#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/games/game.hpp"
#include "liga/referee/program_cache.hpp"

// Makes a game from a judge that was written for another site.
namespace liga::admission {

// What the user has given. It is a plain value.
struct GameImport {
  std::string name;
  std::string judge;  // the path in `files` of the judge's file or folder
  std::string house;  // the same for a house bot, or empty text
  std::vector<File> files;
  std::optional<std::string> protocol;
  std::optional<std::int64_t> seats;
};

struct ImportedGame {
  std::string manifest;  // the text of game.jsonc
  std::vector<Message> doubts;
};

// Builds the judge, and runs it a few times to learn what `given` leaves open. Throws UsageError if its protocol cannot
// be told, Refusal if it cannot be built, and JudgeError if it cannot begin a match.
ImportedGame import_game(const referee::ProgramCache& programs, sandbox::Protection protection,
                         const GameImport& given);

}  // namespace liga::admission
