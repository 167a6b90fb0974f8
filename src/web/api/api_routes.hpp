#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "liga/model/json.hpp"
#include "requests/route.hpp"

// The routes of the JSON API. Each group is defined in the source file of its name.
namespace liga::web {

// Makes one row of a table of routes. `line` is the method and the path, such as "GET /leagues", and `details` has the
// fields of Route that differ from their defaults.
inline Route endpoint(std::string_view line, Handler handle, std::string_view summary, Route details) {
  details.method = line.substr(0, line.find(' '));
  details.path = line.substr(line.find(' ') + 1);
  details.handle = handle;
  details.summary = summary;
  return details;
}

// Returns whether a route's `accepts` or `returns` is a media type, rather than the name of a schema.
inline bool is_media_type(std::string_view body) { return body.find('/') != std::string_view::npos; }

// The paths of these groups start after kApiPrefix.
std::vector<Route> account_routes();
std::vector<Route> league_routes();
std::vector<Route> submission_routes();
std::vector<Route> match_routes();

// Returns those groups and the routes of service_routes.cpp, all with their whole paths.
std::vector<Route> api_routes();
// Returns the OpenAPI description of the routes, which is schemas.json with their paths added.
Json openapi(const std::vector<Route>& routes);

}  // namespace liga::web
