#pragma once

#include <set>
#include <string>
#include <vector>

#include "liga/model/program.hpp"
#include "liga/sandbox/sandbox.hpp"

namespace liga::admission {

enum class Links { refuse, skip };

struct Unpacked {
  std::vector<File> files;        // in order of path, without ignored paths or wrapping folders
  std::set<std::string> ignored;  // the names of some of the ignored files and folders
  std::string wrapper{};          // the name of the innermost wrapping folder, if there was one
};

// Reads a zip or tar archive in the sandbox. A name that the archive does not mark as UTF-8 keeps its bytes. Throws
// Refused, or HostError if the unpacker cannot be started.
Unpacked unpack(sandbox::Sandbox& sandbox, const File& archive, Links links = Links::refuse);

}  // namespace liga::admission
