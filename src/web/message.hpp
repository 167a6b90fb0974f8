#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

// HTTP as plain values, so that only the server needs Beast.
namespace liga::web {

struct Request {
  std::string method;
  std::vector<std::string> path;  // its segments, decoded
  std::map<std::string, std::string> query;
  std::string token;
  bool forwarded = false;  // a proxy has passed it on
  std::uint64_t length = 0;
  std::string body;
};

struct Response {
  int status = 200;
  std::string type = "application/json";
  std::string body;
  std::map<std::string, std::string> headers;
};

// {"error": ...}
Response failure(int status, std::string_view reason);

}  // namespace liga::web
