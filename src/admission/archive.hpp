#pragma once

#include <string>
#include <vector>

#include "liga/model/program.hpp"
#include "liga/sandbox/sandbox.hpp"

namespace liga::admission {

enum class Links { refuse, pass_over };

// The files of a zip or tar archive, in order of path, without editors' litter or wrapping folders. The archive is read
// in the sandbox. A name that the archive does not mark as UTF-8 stays the bytes that it is. Throws Refused, or
// HostError if the unpacker cannot be started.
std::vector<File> unpack(sandbox::Sandbox& sandbox, const File& archive, Links links = Links::refuse);

}  // namespace liga::admission
