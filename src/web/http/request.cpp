#include "http/request.hpp"

#include <algorithm>

#include "http/header_values.hpp"
#include "liga/core/text.hpp"

namespace liga::web {

std::string_view Request::header(std::string_view name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? std::string_view() : found->second;
}

Locale Request::accepted_locale() const { return locale_accepted(header("accept-language")); }

std::string_view Request::cookie(std::string_view name) const { return cookie_in(header("cookie"), name); }

std::string_view Request::token() const {
  constexpr std::string_view kScheme = "bearer ";
  const std::string_view authorization = header("authorization");
  return ascii_lower(authorization).starts_with(kScheme) ? trim(authorization.substr(kScheme.size())) : "";
}

bool Request::forwarded() const {
  return std::ranges::any_of(headers, [](const auto& field) {
    return contains(field.first, "forwarded") || field.first == "x-real-ip" || field.first == "via";
  });
}

}  // namespace liga::web
