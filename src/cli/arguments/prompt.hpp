#pragma once

#include <functional>

#include "arguments/arguments.hpp"

namespace liga::cli {

// Returns the value of `option`. If the option was not given, it reads the answer to `question` from standard input,
// and uses `fallback` where there is no answer. `check` throws UsageError for an invalid value: a person at a terminal
// is then asked again, and otherwise the error goes to the caller. Only the main thread may call this.
std::string option_or_prompt(const Arguments& arguments, const std::string& option, const std::string& question,
                             const std::optional<std::string>& fallback,
                             const std::function<void(const std::string&)>& check);

}  // namespace liga::cli
