#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace liga {

// Names the way in which a sandbox keeps a program from the host, as docs/security.md describes. The sandbox chooses
// it, and each result records it. The database stores these numbers.
enum class Confinement : std::uint8_t { none = 0, namespaces = 1, landlock = 2 };

constexpr std::array<std::string_view, 3> kConfinementNames = {"none", "namespaces", "landlock"};

constexpr std::string_view name_of(Confinement confinement) {
  return kConfinementNames[static_cast<std::size_t>(confinement)];
}

}  // namespace liga
