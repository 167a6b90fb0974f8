#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "http/url.hpp"
#include "liga/core/message.hpp"
#include "liga/core/spool.hpp"

namespace liga::web {

// An HTTP request as a plain value. Its connection owns it, and lends it to one thread at a time.
struct Request : RequestTarget {
  std::string method;
  std::map<std::string, std::string, std::less<>> headers;  // keyed by their names in lower case
  std::optional<std::uint64_t> length;  // the declared size of the body, or nothing if the body comes in chunks
  Spool body;
  std::string address;         // the client's address as a proxy on this machine reports it; for IPv6, its /64 network
  bool from_loopback = false;  // the connection comes from this machine, though perhaps from a proxy
  bool has_waited = false;     // the handler postponed the request, and the wait is over

  // Returns a header's value, or "" if it was not sent. `name` must be in lower case.
  [[nodiscard]] std::string_view header(std::string_view name) const;
  // Returns a cookie's value, or "" if it was not sent.
  [[nodiscard]] std::string_view cookie(std::string_view name) const;
  // Returns the token of "Authorization: Bearer", or "" if there is none.
  [[nodiscard]] std::string_view token() const;
  // Returns the language that Accept-Language prefers among Liga's.
  [[nodiscard]] Locale accepted_locale() const;
  // Returns whether a header shows that a proxy has passed the request on.
  [[nodiscard]] bool forwarded() const;
};

}  // namespace liga::web
