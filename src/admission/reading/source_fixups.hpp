#pragma once

#include <string_view>
#include <vector>

#include "reading/sources.hpp"

namespace liga::admission {

// A compiler finds the headers of config/include in this folder, among the upload's own files.
constexpr std::string_view kFixupFolder = ".habits";
std::vector<File> fixup_headers();

// Rewrites what works only in the pupil's own editor, keeping every line's number, and finds where the program starts.
// Throws Refused if the program has no start, or several.
void apply_source_fixups(Sources& sources);

}  // namespace liga::admission
