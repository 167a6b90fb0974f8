#include "requests/json_body.hpp"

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
    throw UsageError(Message{"body.not_json"});
  }
  if (!body.is_object()) throw UsageError(Message{"body.not_object"});
  return body;
}

std::optional<std::string> text_field(const Json& fields, const char* name) {
  if (fields.value(name, Json()).is_null()) return std::nullopt;
  if (!fields.at(name).is_string()) throw UsageError(Message{"body.not_text", {{"name", name}}});
  return fields.at(name).get<std::string>();
}

std::optional<std::int64_t> number_field(const Json& fields, const char* name) {
  if (fields.value(name, Json()).is_null()) return std::nullopt;
  if (!fields.at(name).is_number_integer()) throw UsageError(Message{"body.not_number", {{"name", name}}});
  return fields.at(name).get<std::int64_t>();
}

std::optional<bool> flag_field(const Json& fields, const char* name) {
  const Json value = fields.value(name, Json());
  if (!value.is_null() && !value.is_boolean()) throw UsageError(Message{"body.not_flag", {{"name", name}}});
  return value.is_null() ? std::nullopt : std::optional(value.get<bool>());
}

std::optional<std::vector<std::string>> texts_field(const Json& fields, const char* name) {
  const Json value = fields.value(name, Json());
  if (value.is_null()) return std::nullopt;
  if (!value.is_array() || !std::all_of(value.begin(), value.end(), std::mem_fn(&Json::is_string)))
    throw UsageError(Message{"body.not_texts", {{"name", name}}});
  return value.get<std::vector<std::string>>();
}

std::string required_field(const Json& fields, const char* name) {
  auto text = text_field(fields, name);
  if (!text) throw UsageError(Message{"body.lacks", {{"name", name}}});
  return std::move(*text);
}

Response json_response(const Json& body) { return {.body = dump(body) + '\n'}; }

Response json_error(const Request& request, const HttpError& error) {
  Response response = json_response({{"error", error.text(request.accepted_locale())}});
  const int status = response.status = error.status;
  if (status == 401) response.headers.emplace("WWW-Authenticate", "Bearer");
  if (status == 429 || status == 503) response.headers.emplace("Retry-After", "5");
  return response;
}

}  // namespace liga::web
