#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "liga/core/descriptor.hpp"
#include "liga/core/spool.hpp"

// HTTP as plain values, so that only the server needs Beast.
namespace liga::web {

struct Request {
  std::string method;
  std::vector<std::string> path;  // its segments, decoded
  bool ends_in_slash = false;
  std::map<std::string, std::string> query;
  std::map<std::string, std::string, std::less<>> headers;  // by their names in lower case
  std::optional<std::uint64_t> length;  // of the body as the head declares it; nothing if it comes in chunks
  Spool body;
  std::string address;         // of the client, through any proxy on this machine; for IPv6, its network
  bool from_loopback = false;  // the connection is from this machine, though perhaps from a proxy
  bool has_waited = false;     // it was postponed, and its time has come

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
  std::shared_ptr<const Descriptor> file;  // sent in place of the body, a piece at a time
  std::shared_ptr<void> share;             // keeps the room of the body in the BodyBudget

  // Has a browser save it under this name.
  void attach_as(std::string_view filename);
};

// {"error": ...}
Response failure(int status, std::string_view reason);

}  // namespace liga::web
