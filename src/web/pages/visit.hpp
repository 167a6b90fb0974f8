#pragma once

#include "route.hpp"

// What a browser's requests have in common: where the site's root is, the cookies, and the guard against forgery.
namespace liga::web {

constexpr std::string_view kSessionCookie = "liga_session";
constexpr std::string_view kVisitorCookie = "liga_visitor";
constexpr std::string_view kDeviceCookie = "liga_device";
constexpr std::string_view kLocaleCookie = "liga_language";
constexpr std::string_view kLeagueCookie = "liga_league";

std::string_view cookie(const Request& request, std::string_view name);

// School computers are shared, so only the language and the device's cookie, which signs nobody in, outlast the
// browser. An empty value removes the cookie.
void set_cookie(const Call& call, Response& response, std::string_view name, std::string_view value);

// By `lang` in the query, then by the cookie, then by Accept-Language.
Locale locale_of(const Request& request);

// Every link is relative, so the site works under any prefix. This leads from the page to the root, as "./" or "../".
std::string root_of(const Request& request);
// From the root: the page itself, with these of its query's parameters changed. An empty value removes one.
std::string own_path(const Request& request, const std::map<std::string, std::string>& changes = {});
// The root as people type it, for commands to copy. It ends in a slash.
std::string site_url(const Call& call);

// What each form must send back. Only a page of this site can know it, since it follows from a cookie.
std::string form_key(std::string_view secret);
// Throws Failure.
void expect_own_form(const Call& call);

}  // namespace liga::web
