#include "requests/cookies.hpp"

#include <fmt/core.h>

#include "requests/links.hpp"

namespace liga::web {

void set_cookie(const Call& call, Response& response, std::string_view name, std::string_view value) {
  const std::string prefix = call.request.forwarded() ? public_prefix(call) : "";
  const bool lasts = name == kLocaleCookie || name == kDeviceCookie;
  response.headers.emplace("Set-Cookie", fmt::format("{}={}; Path={}/; HttpOnly; SameSite=Lax{}{}", name, value, prefix,
                                                     call.is_secure() ? "; Secure" : "",
                                                     value.empty() ? "; Max-Age=0"
                                                     : lasts       ? "; Max-Age=31536000"
                                                                   : ""));
}

Locale locale_of(const Request& request) {
  const auto asked = request.query.find("lang");
  if (const auto locale = locale_named(asked == request.query.end() ? "" : asked->second)) return *locale;
  return locale_named(request.cookie(kLocaleCookie)).value_or(request.accepted_locale());
}

}  // namespace liga::web
