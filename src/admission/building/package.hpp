#pragma once

#include <optional>

#include "liga/admission/reading/upload.hpp"
#include "liga/sandbox/sandbox.hpp"
#include "reading/sources.hpp"

namespace liga::admission {

// Only this much of a makefile or a script is searched for what it mentions.
constexpr std::uint64_t kLongestScript = kMiB;

// Holds an upload as its authors packed it, with a makefile, a build script or a ready executable somewhere inside.
struct Package {
  std::vector<File> files;
  std::vector<std::string> build_scripts;  // the makefiles and scripts, likeliest first
};

// Returns nothing if the upload is not such a package. Throws Refused.
std::optional<Package> find_package(sandbox::Sandbox& sandbox, const Upload& upload, const std::string& executable);

// Adds a script that builds or starts the sources. Returns nothing unless they are C, C++ or Python.
std::optional<Package> package_around(const Sources& sources, const std::string& executable);

// Returns a cache key that covers everything that make_package() depends on.
Digest package_key(const Package& package, const games::Packaging& packaging);

struct MadePackage {
  Program program;
  std::string errors;  // the build's errors, if it failed and the ready executable was used
  std::string start;   // the path of the file that is started
};

// Builds the package in the sandbox, with compilers that are as lenient as old ones. Its files are written under
// `place` meanwhile. Throws Refused.
MadePackage make_package(sandbox::Sandbox& sandbox, const fs::path& place, const Package& package,
                         const games::Packaging& packaging);

}  // namespace liga::admission
