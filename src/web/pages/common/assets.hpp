#pragma once

#include <string>

#include "http/request.hpp"

namespace liga::web {

// Returns the relative link from the requested page to the folder of the site's scripts, styles and pictures. The
// folder's name changes whenever one of them does, so that browsers may cache them for good.
std::string assets_link(const Request& request);

}  // namespace liga::web
