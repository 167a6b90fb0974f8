#pragma once

#include <string>
#include <string_view>

namespace liga {

// Encodes bytes as base64 with padding. Any thread may call it.
std::string to_base64(std::string_view bytes);

}  // namespace liga
