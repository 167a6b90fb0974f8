#include "liga/core/resources.hpp"

#include <algorithm>

#include "liga/core/assert.hpp"

namespace liga {

std::string_view resource(std::string_view path) {
  const auto all = resources();
  const auto found = std::ranges::find(all, path, &Resource::path);
  LIGA_ASSERT(found != all.end());
  return found->content;
}

}  // namespace liga
