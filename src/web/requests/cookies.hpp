#pragma once

#include <string_view>

#include "requests/call.hpp"

// The site's cookies.
namespace liga::web {

constexpr std::string_view kSessionCookie = "liga_session";  // the token of a signed-in browser
constexpr std::string_view kVisitorCookie = "liga_visitor";  // the random secret of a browser that is not signed in
constexpr std::string_view kDeviceCookie = "liga_device";    // proofs that the browser has given a right password
constexpr std::string_view kLocaleCookie = "liga_language";  // the language chosen with the switch
constexpr std::string_view kLeagueCookie = "liga_league";    // the id of the league that was visited last
constexpr std::string_view kActedCookie = "liga_acted";      // the field "once" of the form that acted last

// Adds a Set-Cookie header. An empty value removes the cookie. School computers are shared, so a cookie ends when the
// browser closes, except for the language's and the device's, which sign nobody in.
void set_cookie(const Call& call, Response& response, std::string_view name, std::string_view value);

// Chooses the reader's language by `lang` in the query, or else by the cookie, or else by Accept-Language.
Locale locale_of(const Request& request);

}  // namespace liga::web
