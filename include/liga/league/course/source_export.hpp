#pragma once

#include <vector>

#include "liga/admission/reading/code_reader.hpp"
#include "liga/league/leagues/leagues.hpp"

namespace liga::league {

enum class ExportedVersions { current, all };

// Returns a league's sources for other tools, with archives unpacked. Each entrant has a folder of its name, which with
// `all` has a folder for each submission. No path leads out of those folders.
std::vector<File> exported_sources(Database& database, LeagueId league, ExportedVersions versions,
                                   admission::CodeReader& reader);

}  // namespace liga::league
