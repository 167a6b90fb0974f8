#pragma once

#include <string>
#include <string_view>

namespace liga {

// A host and a port to listen on. It is a plain value that any thread may use.
struct Address {
  std::string host;
  int port = 0;

  // Parses HOST:PORT, [::1]:PORT or :PORT. Throws UsageError for any other text.
  static Address parse(std::string_view text);
  [[nodiscard]] bool is_loopback() const;
  [[nodiscard]] std::string text() const;
};

}  // namespace liga
