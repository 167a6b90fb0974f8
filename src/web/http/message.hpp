#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "liga/core/descriptor.hpp"

// HTTP as plain values, so that only the server needs Beast.
namespace liga::web {

struct Request {
  std::string method;
  std::vector<std::string> path;  // its segments, decoded
  bool ends_in_slash = false;
  std::map<std::string, std::string> query;
  std::map<std::string, std::string, std::less<>> headers;  // by their names in lower case
  std::uint64_t length = 0;
  std::string body;

  // Empty if it was not sent.
  [[nodiscard]] std::string_view header(std::string_view name) const;
  // Of Authorization: Bearer.
  [[nodiscard]] std::string_view token() const;
  // Whether a proxy has passed it on.
  [[nodiscard]] bool forwarded() const;
};

struct Response {
  int status = 200;
  std::string type = "application/json";
  std::string body;
  std::multimap<std::string, std::string> headers;
  std::shared_ptr<Descriptor> file;  // sent in place of the body, a piece at a time

  // Has a browser save it under this name.
  void attach_as(std::string_view filename);
};

// {"error": ...}
Response failure(int status, std::string_view reason);

}  // namespace liga::web
