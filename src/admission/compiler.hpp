#pragma once

#include <string>
#include <vector>

#include "liga/sandbox/sandbox.hpp"
#include "sources.hpp"

namespace liga::admission {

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
