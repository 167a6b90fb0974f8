#include "liga/core/address.hpp"

#include <fmt/core.h>

#include "liga/core/error.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga {

Address Address::parse(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const std::int64_t port = colon == std::string_view::npos ? -1 : parse_integer(text.substr(colon + 1)).value_or(-1);
  if (port < 0 || port > 65535) {
    throw UsageError(Message{"address.form", {{"typed", excerpt(text)}}});
  }
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return {host.empty() ? "0.0.0.0" : host == "localhost" ? "127.0.0.1" : std::string(host), static_cast<int>(port)};
}

bool Address::is_loopback() const { return host.starts_with("127.") || host == "::1"; }

std::string Address::text() const {
  return contains(host, ":") ? fmt::format("[{}]:{}", host, port) : fmt::format("{}:{}", host, port);
}

}  // namespace liga
