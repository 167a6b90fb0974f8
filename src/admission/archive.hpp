#pragma once

#include <string_view>
#include <vector>

#include "liga/model/program.hpp"

namespace liga::admission {

// The files of a zip or tar archive, in order of path, without editors' litter or wrapping folders. It is unpacked in
// memory, so nothing in it can touch the host. Throws Refused.
std::vector<File> unpack(const std::string& name, std::string_view bytes);

}  // namespace liga::admission
