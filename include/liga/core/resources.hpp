#pragma once

#include <span>
#include <string_view>

namespace liga {

// A file of the source tree that is compiled into the program, such as a house bot, a profile or a migration. Its views
// stay valid until the program ends, and any thread may read them.
struct Resource {
  std::string_view path;
  std::string_view content;
};

// Lists all the resources in order of path.
std::span<const Resource> resources();

// Gives the content of the resource at `path`, and aborts if there is none.
std::string_view resource(std::string_view path);

}  // namespace liga
