#include "visit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "http/target.hpp"
#include "liga/core/text.hpp"

namespace liga::web {
namespace {

bool is_secure(const Call& call) {
  if (call.request.header("x-forwarded-proto") == "https") return true;
  // Someone at the machine itself may go round the proxy.
  return call.request.forwarded() && call.options.configuration.word("public_url").starts_with("https://");
}

// For browsers that do not say where a request comes from, as none does over plain HTTP.
bool is_own_origin(const Call& call, std::string_view origin) {
  const std::string host = host_in(origin);
  const auto is_host = [&](const char* header) { return host == ascii_lower(call.request.header(header)); };
  return !host.empty() && (is_host("host") || is_host("x-forwarded-host") ||
                           host == host_in(call.options.configuration.word("public_url")));
}

}  // namespace

std::string_view cookie(const Request& request, std::string_view name) {
  return cookie_in(request.header("cookie"), name);
}

void set_cookie(const Call& call, Response& response, std::string_view name, std::string_view value) {
  const std::string prefix = call.request.forwarded() ? prefix_of(call.options) : "";
  const bool lasts = name == kLocaleCookie || name == kDeviceCookie;
  response.headers.emplace("Set-Cookie", fmt::format("{}={}; Path={}/; HttpOnly; SameSite=Lax{}{}", name, value, prefix,
                                                     is_secure(call) ? "; Secure" : "",
                                                     value.empty() ? "; Max-Age=0"
                                                     : lasts       ? "; Max-Age=31536000"
                                                                   : ""));
}

Locale locale_of(const Request& request) {
  const auto asked = request.query.find("lang");
  if (const auto locale = locale_named(asked == request.query.end() ? "" : asked->second)) return *locale;
  return locale_named(cookie(request, kLocaleCookie)).value_or(locale_accepted(request.header("accept-language")));
}

std::string root_of(const Request& request) {
  std::string root;
  for (std::size_t depth = request.ends_in_slash ? 0 : 1; depth < request.path.size(); ++depth) root += "../";
  return root.empty() ? "./" : root;
}

std::string own_path(const Request& request, const std::map<std::string, std::string>& changes) {
  std::vector<std::string> segments;
  std::ranges::transform(request.path, std::back_inserter(segments), escaped);
  std::map<std::string, std::string> query = changes;
  query.try_emplace("done", "");
  query.try_emplace("lang", "");
  query.insert(request.query.begin(), request.query.end());
  std::vector<std::string> pairs;
  for (const auto& [name, value] : query) {
    if (!value.empty()) pairs.push_back(escaped(name) + '=' + escaped(value));
  }
  return join(segments, "/") + (pairs.empty() ? "" : "?") + join(pairs, "&");
}

std::string site_url(const Call& call) {
  std::string url = call.options.configuration.word("public_url");
  if (url.empty()) {
    const std::string_view host = call.request.header("host");
    url = fmt::format("{}://{}", is_secure(call) ? "https" : "http",
                      host.empty() ? call.options.configuration.word("listen") : host);
  }
  return url.ends_with('/') ? url : url + '/';
}

std::string form_key(std::string_view secret) { return Digest::of("form " + std::string(secret)).hex(); }

void expect_own_form(const Call& call) {
  const std::string_view source = call.request.header("sec-fetch-site");
  const std::string_view origin = call.request.header("origin");
  const bool from_here =
      source.empty() ? origin.empty() || is_own_origin(call, origin) : source == "same-origin" || source == "none";
  // Digests are compared, so the time taken says nothing of the key.
  if (!from_here || Digest::of(call.form.text("form_key")) != Digest::of(form_key(call.secret)))
    throw Failure(403, {"form.stale"});
}

}  // namespace liga::web
