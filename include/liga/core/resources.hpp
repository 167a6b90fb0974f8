#pragma once

#include <span>
#include <string_view>

namespace liga {

// A file of the source tree that is compiled into the program: a house bot, a profile, messages or a migration.
struct Resource {
  std::string_view path;
  std::string_view content;
};

// All of them, in order of path.
std::span<const Resource> resources();

// The content of one that must exist.
std::string_view resource(std::string_view path);

}  // namespace liga
