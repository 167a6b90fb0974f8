#pragma once

#include <string>
#include <string_view>

namespace liga {

// A host and a port to listen on.
struct Address {
  std::string host;
  int port = 0;

  // HOST:PORT, [::1]:PORT or :PORT. Throws UsageError.
  static Address parse(std::string_view text);
  [[nodiscard]] bool is_loopback() const;
  [[nodiscard]] std::string text() const;
};

}  // namespace liga
