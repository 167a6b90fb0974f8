#include "liga/core/text.hpp"

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include <charconv>
#include <locale>

#include "liga/core/assert.hpp"

namespace liga {

std::optional<std::int64_t> parse_integer(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::string_view trim(std::string_view text) {
  return boost::trim_copy_if(text, [](char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); });
}

// Games call this on each move. Boost's to_lower() is ten times slower, as it looks the facet up again for each byte.
std::string ascii_lower(std::string_view text) {
  static const auto& ascii = std::use_facet<std::ctype<char>>(std::locale::classic());
  std::string lower(text);
  ascii.tolower(lower.data(), lower.data() + lower.size());
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  boost::split(parts, text, [separator](char byte) { return byte == separator; });
  if (!parts.empty() && parts.back().empty()) parts.pop_back();
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

// Pages call this for each number and link. Boost's replace_all_copy() is seven times slower than find().
std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  LIGA_ASSERT(!from.empty());
  std::string out;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos; text.remove_prefix(at + from.size()))
    out.append(text.substr(0, at)).append(to);
  return out.append(text);
}

std::string shell_word(std::string_view text) { return "'" + replace_all(text, "'", R"('\'')") + "'"; }

}  // namespace liga
