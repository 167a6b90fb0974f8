#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "http/response.hpp"
#include "liga/model/json.hpp"
#include "requests/call.hpp"

// The JSON bodies of requests and responses. The readers throw UsageError for a body or a field of the wrong type.
namespace liga::web {

// Parses the request's body as a JSON object. An empty body counts as an empty object.
Json json_body(const Call& call);
// These return nothing for a field that is missing or null.
std::optional<std::string> text_field(const Json& fields, const char* name);
std::optional<std::int64_t> number_field(const Json& fields, const char* name);
std::optional<bool> flag_field(const Json& fields, const char* name);
std::optional<std::vector<std::string>> texts_field(const Json& fields, const char* name);
// Also throws if the field is missing or null.
std::string required_field(const Json& fields, const char* name);

Response json_response(const Json& body);
// Returns {"error": reason} in the request's language, with any WWW-Authenticate or Retry-After that its status needs.
Response json_error(const Request& request, const HttpError& error);

}  // namespace liga::web
