#include "server/router.hpp"

#include <optional>
#include <vector>

#include "api/api_routes.hpp"
#include "liga/core/text.hpp"
#include "pages/pages.hpp"
#include "requests/json_body.hpp"

namespace liga::web {
namespace {

std::vector<Route> all_routes() {
  std::vector<Route> routes = api_routes();
  std::ranges::move(page_routes(), std::back_inserter(routes));
  return routes;
}

// Returns the values of the route's {placeholders}, or nothing if the request is for another path.
std::optional<std::map<std::string, std::string>> parameters_in(const Route& route, const Request& request) {
  const std::vector<std::string_view> pattern = split(std::string_view(route.path).substr(1), '/');
  if (pattern.size() != request.path.size()) return std::nullopt;
  std::map<std::string, std::string> parameters;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i].starts_with('{')) {
      parameters.emplace(pattern[i].substr(1, pattern[i].size() - 2), request.path[i]);
    } else if (pattern[i] != request.path[i]) {
      return std::nullopt;
    }
  }
  return parameters;
}

Response no_such_page(const Call& /*call*/) { throw HttpError(404, {"page.missing"}); }

}  // namespace

std::variant<RouteMatch, Response> find_route(const Request& request) {
  static const std::vector<Route> routes = all_routes();
  std::vector<std::string> allowed;
  for (const Route& route : routes) {
    auto parameters = parameters_in(route, request);
    if (!parameters) continue;
    if (route.method == (request.method == "HEAD" ? "GET" : request.method))
      return RouteMatch{&route, std::move(*parameters)};
    allowed.push_back(route.method);
  }
  if (!allowed.empty()) {
    Response response = json_error(request, {405, {"route.method", {{"methods", one_of(allowed)}}}});
    response.headers.emplace("Allow", join(allowed, ", "));
    return response;
  }
  static const Route missing{.method = "GET", .path = "/{missing}", .handle = no_such_page, .show = no_such_page};
  if (request.path.empty() || request.path.front() != "api") return RouteMatch{&missing};
  return json_error(request, {404, {"route.missing"}});
}

}  // namespace liga::web
