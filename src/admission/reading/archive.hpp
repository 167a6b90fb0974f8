#pragma once

#include <vector>

#include "liga/model/program.hpp"
#include "liga/sandbox/sandbox.hpp"

namespace liga::admission {

enum class Links { refuse, skip };

// Returns the files of a zip or tar archive in order of path, without ignored paths or wrapping folders. The archive is
// read in the sandbox. A name that the archive does not mark as UTF-8 keeps its bytes. Throws Refused, or HostError if
// the unpacker cannot be started.
std::vector<File> unpack(sandbox::Sandbox& sandbox, const File& archive, Links links = Links::refuse);

}  // namespace liga::admission
