// Describes the routes of the API in the OpenAPI format.
#include <nlohmann/json.hpp>

#include "api/api_routes.hpp"
#include "liga/core/resources.hpp"
#include "liga/core/text.hpp"

namespace liga::web {
namespace {

Json reference(const std::string& kind, std::string_view name) {
  return {{"$ref", "#/components/" + kind + "/" + std::string(name)}};
}

// `what` is a schema's name or a media type.
Json content_of(const std::string& what) {
  if (is_media_type(what)) return {{what, Json::object()}};
  return {{"application/json", {{"schema", reference("schemas", what)}}}};
}

Json operation_of(const Route& route) {
  Json operation = {{"summary", route.summary}, {"parameters", Json::array()}};
  for (const std::string_view segment : split(route.path, '/')) {
    if (segment.starts_with('{'))
      operation["parameters"].push_back(reference("parameters", segment.substr(1, segment.size() - 2)));
  }
  for (const std::string& name : route.query) operation["parameters"].push_back(reference("parameters", name));
  if (!route.accepts.empty()) operation["requestBody"] = {{"content", content_of(route.accepts)}};
  const bool signed_in = route.right != league::Right::look;
  if (signed_in) operation["security"] = Json::array({{{"token", Json::array()}}});
  if (signed_in) operation["description"] = "Needs the right " + std::string(name_of(route.right)) + '.';
  if (route.is_open_to_this_machine) {
    operation["security"].push_back(Json::object());
    operation["description"] = "Only for an organiser, or for a request from the league's own machine with no proxy.";
  }

  Json& responses = operation["responses"];
  responses[std::to_string(route.status)] = {{"description", "Done"}, {"content", content_of(route.returns)}};
  const bool changes = route.method != "GET";
  const bool passwords = route.workload == Route::Workload::passwords;
  const bool reads_log = route.path.starts_with(std::string(kApiPrefix) + "/matches/{id}/");
  for (const auto& [status, applies] : {std::pair("400", true),
                                        {"401", signed_in || passwords || contains(route.path, "{")},
                                        {"403", signed_in || passwords || reads_log},
                                        {"404", contains(route.path, "{")},
                                        {"409", changes || signed_in},
                                        {"410", reads_log},
                                        {"413", changes},
                                        {"429", changes},
                                        {"503", true}}) {
    if (applies) responses[status] = reference("responses", status);
  }
  return operation;
}

}  // namespace

Json openapi(const std::vector<Route>& routes) {
  Json description = Json::parse(resource("src/web/schemas.json"));
  // A client resolves this against the description's own address, and so keeps whatever prefix a proxy adds.
  description["servers"] = Json::array({{{"url", "../.."}}});
  for (const auto& response : description["components"]["responses"].items())
    response.value()["content"] = content_of("Error");
  for (const Route& route : routes) {
    description["paths"][route.path][ascii_lower(route.method)] = operation_of(route);
    if (!route.accepts.empty() && !is_media_type(route.accepts))
      description["components"]["schemas"].at(route.accepts)["additionalProperties"] = false;
  }
  return description;
}

}  // namespace liga::web
