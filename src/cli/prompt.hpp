#pragma once

#include <functional>

#include "command.hpp"

namespace liga::cli {

// An option's value, or else the answer to `question` on standard input, or else `usual`. `check` throws UsageError for
// one that will not do, and a person at a terminal is then asked again.
std::string answer(const Arguments& arguments, const std::string& option, const std::string& question,
                   const std::optional<std::string>& usual, const std::function<void(const std::string&)>& check);

}  // namespace liga::cli
