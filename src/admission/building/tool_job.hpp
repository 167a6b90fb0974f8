#pragma once

#include <string>

#include "liga/referee/language.hpp"

namespace liga::admission {

// Returns a job, still without a command, that runs a language's tools on the files in `folder`.
sandbox::Job job_for_tools(const referee::Language& language, const std::string& profile, const fs::path& folder);

}  // namespace liga::admission
