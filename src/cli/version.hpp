#pragma once

#include <string>

namespace liga::cli {

// Returns the text of `liga --version`: a line such as "liga 1.2.3", then the commit and the version of each format.
std::string version_text();

}  // namespace liga::cli
