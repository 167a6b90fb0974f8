#pragma once

#include <string_view>
#include <vector>

#include "reading/sources.hpp"

namespace liga::admission {

// A build finds the headers of config/include and the scripts of config/projects in these folders, among the upload's
// own files.
constexpr std::string_view kFixupFolder = ".habits";
constexpr std::string_view kScriptFolder = ".scripts";
std::vector<File> build_aids();

// Rewrites what works only in the pupil's own editor, keeping every line's number, and sets Sources::entry. Throws
// Refused if a Java program has no start.
void apply_source_fixups(Sources& sources);

}  // namespace liga::admission
