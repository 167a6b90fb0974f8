#pragma once

#include <set>
#include <string>
#include <vector>

#include "reading/sources.hpp"

// Matches the names in the #include lines of C and C++ to an upload's own files, as Windows would.
namespace liga::admission {

// Returns the paths of the files that the sources include, leaving out what tests include.
std::set<std::string> files_included_in(const Sources& sources);

// Respells each included name that has the wrong case or kind of slash, and keeps every line's length. Where a name
// differs from one file's only in its letters outside ASCII, a copy of the file is added under that name.
void fix_up_includes(std::vector<SourceFile>& code, std::vector<File>& other);

}  // namespace liga::admission
