#pragma once

#include <map>
#include <string>
#include <variant>

#include "requests/route.hpp"

namespace liga::web {

// The route that serves a request, and the values of the {placeholders} in its path. The route is never destroyed.
struct RouteMatch {
  const Route* route = nullptr;
  std::map<std::string, std::string> parameters;
};

// Returns the route for a request, or else a 404 or 405 in JSON. An unknown path outside the API gets a route that
// shows the page for a 404. This does not block, so the network thread may call it.
std::variant<RouteMatch, Response> find_route(const Request& request);

}  // namespace liga::web
