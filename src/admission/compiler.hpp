#pragma once

#include <string>
#include <vector>

#include "liga/sandbox/sandbox.hpp"
#include "sources.hpp"

namespace liga::admission {

// Throws Refused if this host lacks one.
void expect_tools(const referee::Language& language);
// Changes when the tool does.
std::string stamp_of(const fs::path& tool);

// A job that runs a language's tools on the files in `folder`.
sandbox::Job job_for_tools(const referee::Language& language, const std::string& profile, const fs::path& folder);

// The start of what a tool said, fit to show.
std::string diagnostics_of(const sandbox::ToolResult& completion);

// Throws Refused if a tool ran out of time, memory or room.
void refuse_if_over_a_limit(const sandbox::ToolResult& completion, std::chrono::seconds time);

// What a dead tree left in its scratch folder. Throws Refused if that is too much.
std::vector<File> collect(const Descriptor& scratch, bool (*is_wanted)(const std::string& path) = nullptr);

struct Compiled {
  std::vector<File> files;  // all that the compiler left in its scratch folder
  std::string diagnostics;
  std::vector<std::string> flags;  // of the attempt that worked
};

// Runs a language's build in the sandbox, trying its attempts in turn. `place` is where to put the sources meanwhile.
// Throws Refused, with the first attempt's errors.
Compiled compile(sandbox::Sandbox& sandbox, const fs::path& place, const Sources& sources,
                 const referee::Language::Build& build);

}  // namespace liga::admission
