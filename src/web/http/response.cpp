#include "http/response.hpp"

#include <fmt/core.h>

#include "http/url.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::web {

void Response::attach_as(std::string_view filename) {
  const std::string name = percent_encode(to_utf8(filename));
  headers.emplace("Content-Disposition",
                  fmt::format("attachment; filename=\"{}\"; filename*=UTF-8''{}", replace_all(name, "%", "_"), name));
}

}  // namespace liga::web
