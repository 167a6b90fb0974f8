#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Operations on strings of bytes. A view in a result points into the argument. Any thread may call these functions.
namespace liga {

// Parses all of `text` as a decimal number with an optional sign. Gives nothing if it is not one, or does not fit.
std::optional<std::int64_t> parse_integer(std::string_view text);

// Drops ASCII white space from both ends.
std::string_view trim(std::string_view text);
std::string ascii_lower(std::string_view text);
// Empty parts are kept, except at the end: "a,,b," gives "a", "" and "b".
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

// Quotes `text` so that a shell reads it as one word.
std::string shell_word(std::string_view text);

}  // namespace liga
