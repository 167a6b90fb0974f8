#pragma once

#include <string>
#include <string_view>

namespace liga::store {

// One zstd frame, with a checksum.
std::string compress(std::string_view bytes);
// Throws Damaged.
std::string decompress(std::string_view frame);

}  // namespace liga::store
