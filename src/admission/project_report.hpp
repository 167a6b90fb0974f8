#pragma once

#include <vector>

#include "reading/sources.hpp"

namespace liga::admission {

// Says which file starts the program, and what was left out of it. `built_start` is the file that the project's own
// build started from, or empty if that build was not used.
std::vector<Message> report_on_project(const Sources& sources, const std::string& built_start, bool with_data);

}  // namespace liga::admission
