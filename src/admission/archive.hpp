#pragma once

#include <string_view>
#include <vector>

#include "liga/core/files.hpp"
#include "liga/model/program.hpp"

namespace liga::admission {

// The files of a zip or tar archive, in order of path, without editors' litter or wrapping folders. It is unpacked in
// memory, so nothing in it can touch the host. Throws Refused.
enum class Links { refuse, pass_over };
std::vector<File> unpack(const std::string& name, std::string_view bytes, Links links = Links::refuse);

// A folder's plain files as a tar archive, without litter. It stops once that is larger than `most`. Throws HostError.
std::string pack(const fs::path& folder, std::size_t most);

}  // namespace liga::admission
