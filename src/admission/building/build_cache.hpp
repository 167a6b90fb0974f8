#pragma once

#include <functional>
#include <string>
#include <vector>

#include "liga/referee/program_cache.hpp"
#include "reading/sources.hpp"

namespace liga::admission {

// Holds what the cache keeps about a successful build.
struct BuildRecord {
  Digest program;
  std::string diagnostics{};
  std::vector<std::string> flags{};  // those of the attempt that succeeded
  std::string start{};               // the file that the project's own build started from, if that build was used
  std::string project_errors{};      // why the project's own build was not used, if it was tried
};

// Returns a text that changes whenever the tool's file does, for use in a cache key.
std::string tool_identity(const fs::path& tool);

// Returns a key that covers everything that the build of these sources depends on.
Digest build_key(const Sources& sources, const std::string& profile, sandbox::Protection protection);

// Returns the cached build for `key`, if there is one.
std::optional<BuildRecord> known_build(const referee::ProgramCache& programs, const Digest& key);

// Returns the cached build for `key`, or else calls `build` with a folder to work in and caches the result.
BuildRecord cached_build(const referee::ProgramCache& programs, const Digest& key,
                         const std::function<BuildRecord(const fs::path&)>& build);

}  // namespace liga::admission
