#pragma once

#include <optional>
#include <string>

#include "route.hpp"

namespace liga::web {

// The site's root as someone at another machine would type it, even if the reader is at the server itself. Nothing if
// no other machine can reach the site, or if it is behind a proxy that does not say what it is called.
std::optional<std::string> url_for_others(const Call& call);

}  // namespace liga::web
