#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "liga/core/message.hpp"

// Lenient readers of the values of headers. Any thread may call them, and no input makes them throw.
namespace liga::web {

// Returns one parameter of a header such as `form-data; name="file"; filename="a;b.cpp"`. `wanted` is in lower case.
std::optional<std::string> parameter_in(std::string_view header, std::string_view wanted);
// Returns one value of a Cookie header, as a view of `header`, or "" if the cookie is not there.
std::string_view cookie_in(std::string_view header, std::string_view name);
// Returns the locale that an Accept-Language header prefers, or English if it accepts none of Liga's.
Locale locale_accepted(std::string_view header);

}  // namespace liga::web
