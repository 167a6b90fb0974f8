#include "requests/json_body.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/core/text.hpp"

namespace liga::web {

Json json_body(const Call& call) {
  const std::string sent = read_all(call.request.body.source());
  if (trim(sent).empty()) return Json::object();
  Json body;
  try {
    body = parse_json(sent);
  } catch (const Error&) {
    throw UsageError("the body is not valid JSON");
  }
  if (!body.is_object()) throw UsageError("the body must be a JSON object");
  return body;
}

std::optional<std::string> text_field(const Json& fields, const char* name) {
  if (fields.value(name, Json()).is_null()) return std::nullopt;
  if (!fields.at(name).is_string()) throw UsageError(fmt::format("\"{}\" must be a string", name));
  return fields.at(name).get<std::string>();
}

std::optional<std::int64_t> number_field(const Json& fields, const char* name) {
  if (fields.value(name, Json()).is_null()) return std::nullopt;
  if (!fields.at(name).is_number_integer()) throw UsageError(fmt::format("\"{}\" must be a whole number", name));
  return fields.at(name).get<std::int64_t>();
}

std::string required_field(const Json& fields, const char* name) {
  auto text = text_field(fields, name);
  if (!text) throw UsageError(fmt::format("the body lacks \"{}\"", name));
  return std::move(*text);
}

Response json_response(const Json& body) { return {.body = dump(body) + '\n'}; }

Response json_error(int status, std::string_view reason) {
  Response response = json_response({{"error", reason}});
  response.status = status;
  if (status == 401) response.headers.emplace("WWW-Authenticate", "Bearer");
  if (status == 429 || status == 503) response.headers.emplace("Retry-After", "5");
  return response;
}

}  // namespace liga::web
