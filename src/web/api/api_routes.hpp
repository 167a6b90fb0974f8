#pragma once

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

// The API lists the newest items first. The "next" of one response is the `before` that fetches the following items.
struct ListWindow {
  explicit ListWindow(const Call& call)
      : limit(call.query_number("limit", 1, 500).value_or(100)),
        before(call.query_number("before").value_or(Setting::kNoLimit)) {}

  std::int64_t limit;
  std::int64_t before;
};

// The paths of these groups start after kApiPrefix.
std::vector<Route> account_routes();
std::vector<Route> league_routes();
std::vector<Route> submission_routes();
std::vector<Route> match_routes();
std::vector<Route> setup_routes();
std::vector<Route> people_routes();
std::vector<Route> team_routes();
std::vector<Route> course_routes();

// Returns those groups and the routes of service_routes.cpp, all with their whole paths.
std::vector<Route> api_routes();
// Returns the OpenAPI description of the routes, which is schemas.json with their paths added.
Json openapi(const std::vector<Route>& routes);

// These two check a request against what its route declares, so that a misspelt name is never silently ignored. They
// throw UsageError, with the nearest known name. The known parameters are the route's `query`, and the known fields are
// the properties of the schema that it `accepts`. A body that is a file is not checked.
void expect_known_parameters(const Route& route, const Call& call);
void expect_known_fields(const Route& route, const Call& call);

}  // namespace liga::web
