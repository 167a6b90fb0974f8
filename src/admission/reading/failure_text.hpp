#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "liga/core/text.hpp"

// A runtime may try a call that the sandbox does not list and manage without it. These functions tell from what a
// failed program printed whether such a call or its author's mistake stopped it.
namespace liga::admission {

inline bool reports_missing_call(std::string_view text) {
  return contains(ascii_lower(text), "function not implemented") || contains(text, "ENOSYS");
}

// Compilers and runtimes write "FILE:12", "FILE(12" or 'FILE", line 12'.
inline bool points_at_a_line(std::string_view text, const std::vector<std::string>& file_names) {
  return std::ranges::any_of(file_names, [&](const std::string& name) {
    return contains(text, name + ':') || contains(text, name + '(') || contains(text, name + "\", line") ||
           contains(text, name + " line");
  });
}

}  // namespace liga::admission
