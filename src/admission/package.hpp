#pragma once

#include <optional>

#include "liga/admission/upload.hpp"
#include "liga/sandbox/sandbox.hpp"
#include "sources.hpp"

namespace liga::admission {

// Only this much of a makefile or a script is searched for what it mentions.
constexpr std::uint64_t kLongestScript = kMiB;

// An entry as its authors packed it, with a makefile, a build script or a ready executable somewhere inside.
struct Package {
  std::vector<File> files;
  std::vector<std::string> recipes;  // the makefiles and scripts, likeliest first
};

// Nothing for an upload that has none of those. Throws Refused.
std::optional<Package> find_package(sandbox::Sandbox& sandbox, const Upload& upload, const std::string& executable);

// Sources with a script that builds or starts them. Nothing for a language whose old versions need no such help.
std::optional<Package> package_around(const Sources& sources, const std::string& executable);

// Of all that assemble() depends on.
Digest key_of(const Package& package, const games::Packaging& packaging);

struct Assembled {
  Program program;
  std::string errors;  // of the build, if it failed and the ready executable was used
};

// Builds it in the sandbox, with compilers that are as lenient as old ones. `place` is where to put its files
// meanwhile. Throws Refused.
Assembled assemble(sandbox::Sandbox& sandbox, const fs::path& place, const Package& package,
                   const games::Packaging& packaging);

}  // namespace liga::admission
