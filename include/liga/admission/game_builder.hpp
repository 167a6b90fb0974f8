#pragma once

#include "liga/admission/reading/upload.hpp"
#include "liga/referee/program_cache.hpp"
#include "liga/sandbox/job.hpp"

// Turns the folder or archive of a game with a judge into a game that can be played. Any thread may call these
// functions. They throw HostError if the host fails.
namespace liga::admission {

// Returns the files of an archive, or else the upload itself. Throws Refusal if they are more than a game may have.
std::vector<File> files_of(const Upload& upload, sandbox::Protection protection);

// Reads a game, without building its judge. An archive is unpacked in the sandbox. Liga's own logs and data directories
// are left out, since an author makes those while trying the game. Throws UsageError for a mistake in game.jsonc, and
// Refusal for an upload that is not an archive or cannot be unpacked.
games::Game read_game(const Upload& upload, sandbox::Protection protection);

// Returns the game with its judge built, or found in the cache. Throws Refusal with the compiler's words.
games::Game build_game(const referee::ProgramCache& programs, sandbox::Protection protection, const games::Game& game);

// Throws Refusal, with the compiler's words, unless each of the game's house bots can be built.
void expect_house_bots_build(const referee::ProgramCache& programs, sandbox::Protection protection,
                             const games::Game& game);

}  // namespace liga::admission
