// Refuses a request to the API that has a query parameter or a field that its route does not declare.
#include <nlohmann/json.hpp>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "api/api_routes.hpp"
#include "liga/core/resources.hpp"
#include "liga/core/spelling.hpp"
#include "requests/json_body.hpp"

namespace liga::web {
namespace {

void expect_among(const std::vector<std::string>& known, std::string_view what, const std::string& name) {
  if (std::ranges::find(known, name) == known.end()) throw UsageError(no_such(what, name, known));
}

std::vector<std::string> fields_of(const std::string& schema) {
  static const Json schemas = Json::parse(resource("src/web/schemas.json")).at("components").at("schemas");
  std::vector<std::string> names;
  if (schema.empty()) return names;
  for (const auto& property : schemas.at(schema).at("properties").items()) names.push_back(property.key());
  return names;
}

}  // namespace

void expect_known_parameters(const Route& route, const Call& call) {
  for (const auto& [name, value] : call.request.query) expect_among(route.query, "query parameter", name);
}

void expect_known_fields(const Route& route, const Call& call) {
  if (call.request.body.size() == 0 || is_media_type(route.accepts)) return;
  const std::vector<std::string> known = fields_of(route.accepts);
  const Json fields = json_body(call);
  for (const auto& field : fields.items()) expect_among(known, "field", field.key());
}

}  // namespace liga::web
