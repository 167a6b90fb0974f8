#pragma once

#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/spelling.hpp"
#include "liga/core/unicode.hpp"
#include "liga/model/json.hpp"

// Reads the "options" of game.jsonc. These functions throw UsageError.
namespace liga::games::protocols {

inline void expect_options(const Json& options, const std::vector<std::string>& known) {
  for (const auto& item : options.items()) {
    if (known.empty()) throw UsageError(Message{"protocol.no_options"});
    if (std::ranges::count(known, item.key()) == 0) throw UsageError(no_such("key", item.key(), known));
  }
}

// `shape` names what was expected, as in "manifest.expected".
[[noreturn]] inline void refuse_option(const std::string& key, const char* shape, const Json& found) {
  throw UsageError(at_place(verbatim(key), {"manifest.expected", {{"what", shape}, {"found", excerpt(dump(found))}}}));
}

inline std::string text_option(const Json& options, const std::string& key, const std::string& otherwise) {
  const Json value = options.value(key, Json(otherwise));
  if (!value.is_string()) refuse_option(key, "text", value);
  return value;
}

}  // namespace liga::games::protocols
