#pragma once

#include <string>

namespace liga::cli {

// "liga 1.2.3" on its first line, then the commit and the version of each format.
std::string version_text();

}  // namespace liga::cli
