#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "liga/core/descriptor.hpp"
#include "liga/core/error.hpp"

namespace liga::web {

// An HTTP response as a plain value. A handler makes it, and the connection owns it until it has been sent.
struct Response {
  int status = 200;
  std::string type = "application/json";
  std::string body;
  std::multimap<std::string, std::string> headers;
  std::shared_ptr<const Descriptor> file;  // if set, it is sent a piece at a time in place of `body`
  std::shared_ptr<void> reservation;       // keeps the room that `body` takes in the BodyBudget
  bool has_acted = false;                  // this answers a page's form, which was not refused
};

// An error with an HTTP status. A handler throws it, and the server turns it into JSON or into a page.
class HttpError : public Error {
 public:
  HttpError(int code, Message reason) : Error(std::move(reason)), status(code) {}
  HttpError(const Error& cause, int code, std::int64_t retry_after = 0)
      : Error(cause), status(code), retry_seconds(retry_after) {}
  int status;
  std::int64_t retry_seconds = 0;  // the value of Retry-After, or 0 for the default
};

}  // namespace liga::web
