#pragma once

#include "building/build_cache.hpp"
#include "liga/games/game.hpp"
#include "liga/sandbox/sandbox.hpp"

namespace liga::admission {

// Returns whether the program of these sources gets their data files. It does unless it could not open them. `content`
// is what scan_content() found.
bool keeps_data(const Sources& sources, const std::vector<Message>& content);

// Returns whether the sources come with the file of their language's build tool, such as CMakeLists.txt.
bool has_project_file(const Sources& sources);

// Makes a program of `files`, which a build left, and of whatever else of the sources it needs. Throws Refused.
Program program_from(const Sources& sources, std::vector<File> files, const std::string& profile, bool with_data);

// Builds the sources, or finds them in the cache. The project's own build comes first, and the language's plain one if
// that fails. Throws Refused.
BuildRecord build_sources(const referee::ProgramCache& programs, sandbox::Sandbox& sandbox, const Sources& sources,
                          const std::vector<Message>& content, const games::Game& game);

}  // namespace liga::admission
