#pragma once

#include <string>
#include <vector>

#include "liga/sandbox/tool_run.hpp"
#include "reading/sources.hpp"

namespace liga::admission {

// Returns the start of a tool's output, in a form that is fit to show.
std::string diagnostics_of(const sandbox::ToolResult& result);

// Returns the files that a dead tree left in its scratch folder. Throws Refused if they are too large.
std::vector<File> collect_files(const Descriptor& scratch, bool (*is_wanted)(const std::string& path) = nullptr);

struct Compiled {
  bool has_succeeded = false;
  std::string diagnostics;           // the warnings, or else the first attempt's errors
  std::vector<File> files{};         // all that the compiler left in its scratch folder and that is not hidden
  std::vector<std::string> flags{};  // the flags of the attempt that succeeded
  std::string start{};               // the file that the program starts from
};

// Runs a language's build in the sandbox, trying its attempts in turn. The sources are written under `place` meanwhile.
// Throws Refused if the build goes over a limit or the sandbox stops it.
Compiled compile(sandbox::Sandbox& sandbox, const fs::path& place, const Sources& sources,
                 const referee::Language::Build& build);

}  // namespace liga::admission
