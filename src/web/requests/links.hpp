#pragma once

#include <map>
#include <optional>
#include <string>

#include "requests/call.hpp"

// Makes links to the site's own pages. A link in a page is relative, so that the site works under any prefix.
namespace liga::web {

// Returns the relative path from the requested page to the site's root, such as "./" or "../../".
std::string path_to_root(const Request& request);
// Returns the requested path and query, starting from the root, with `changes` made to the query. An empty value
// removes a parameter. `done` and `lang` apply to one request only, so they are removed unless `changes` sets them.
std::string current_path(const Request& request, const std::map<std::string, std::string>& changes = {});
// Returns the absolute URL of the root as the reader reaches it, with a final slash.
std::string site_url(const Call& call);
// Returns the site's URL as someone at another machine would type it, even if the reader is at the server itself.
// Returns nothing if no other machine can reach the site, or if a proxy hides the site's public name.
std::optional<std::string> url_for_others(const Call& call);
// Returns the path of the configured public URL, such as "/liga", or "". It is safe to put in a cookie's attributes.
std::string public_prefix(const Call& call);

}  // namespace liga::web
