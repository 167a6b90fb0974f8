#pragma once

#include <string_view>
#include <vector>

#include "sources.hpp"

namespace liga::admission {

// Where a compiler finds the headers of config/include, among a submission's files.
constexpr std::string_view kFixupFolder = ".habits";
std::vector<File> habit_headers();

// Mends what works only in the pupil's own editor, keeping every line's number, and finds where the program starts.
// Throws Refused if it has no start, or several.
void apply_source_fixups(Sources& sources);

}  // namespace liga::admission
