#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "requests/call.hpp"

namespace liga::web {

constexpr std::string_view kApiPrefix = "/api/v1";

// A method and a path, with their handler. The routes are made once and never change, so any thread may read them.
// openapi.json is made from the API's routes, which refuse any query parameter or field that they do not declare.
struct Route {
  // The workload decides which threads run the handler. An upload is a write whose body is read only after the sender's
  // quota is checked. Building takes an organiser's file, and unpacks or compiles it. Downloading is reading that may
  // take long. A route for events has no handler.
  enum class Workload { reading, writing, passwords, upload, building, downloading, events };

  std::string method;
  std::string path;  // with {name} in place of a segment that is a parameter
  Handler handle = nullptr;
  Handler show = nullptr;  // for a page, the handler of its GET, which also shows a refused form again
  league::Right right = league::Right::look;  // in the league that the path names, if it names one
  Workload workload = Workload::reading;
  std::uint64_t largest_body = kSmallBody;

  // The rest is for the API only.
  bool is_open_to_this_machine = false;  // a request from this machine, with no proxy, needs no right
  int status = 200;                      // the status of a success
  std::string accepts;                   // the request's body: the name of a schema in schemas.json, or a media type
  std::string returns;                   // the response's body, in the same form
  std::vector<std::string> query;        // the names of parameters in schemas.json
  std::string summary;

  [[nodiscard]] bool takes_file() const { return workload == Workload::upload || workload == Workload::building; }
  [[nodiscard]] bool is_page() const { return show != nullptr; }
};

}  // namespace liga::web
