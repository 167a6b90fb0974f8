#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "http/message.hpp"

namespace liga::web {

// Fills in a request's path and query. False if `target` is not a path.
bool read_target(std::string_view target, Request& request);

// The decoded names and values of a query or of a form's body. Nothing if a % is not followed by two hexadecimal
// digits.
using Pairs = std::vector<std::pair<std::string, std::string>>;
std::optional<Pairs> read_pairs(std::string_view text);

// For one segment of a path or one value of a query.
std::string escaped(std::string_view text);
// For a path and query that is already escaped, but that someone else may have written: it can then go in a header.
std::string escaped_link(std::string_view link);

// "example.org:8443", in lower case; empty if `url` is none.
std::string host_in(std::string_view url);

}  // namespace liga::web
