#pragma once

#include <string>
#include <vector>

#include "liga/sandbox/tool_run.hpp"
#include "reading/sources.hpp"

namespace liga::admission {

// Returns a text that changes whenever the tool's file does, for use in a cache key.
std::string tool_identity(const fs::path& tool);

// Returns a job, still without a command, that runs a language's tools on the files in `folder`.
sandbox::Job job_for_tools(const referee::Language& language, const std::string& profile, const fs::path& folder);

// Returns the start of a tool's output, in a form that is fit to show.
std::string diagnostics_of(const sandbox::ToolResult& result);

// Returns the files that a dead tree left in its scratch folder. Throws Refused if they are too large.
std::vector<File> collect_files(const Descriptor& scratch, bool (*is_wanted)(const std::string& path) = nullptr);

struct Compiled {
  std::vector<File> files;  // all that the compiler left in its scratch folder
  std::string diagnostics;
  std::vector<std::string> flags;  // the flags of the attempt that succeeded
};

// Runs a language's build in the sandbox, trying its attempts in turn. The sources are written under `place` meanwhile.
// Throws Refused with the first attempt's errors.
Compiled compile(sandbox::Sandbox& sandbox, const fs::path& place, const Sources& sources,
                 const referee::Language::Build& build);

}  // namespace liga::admission
