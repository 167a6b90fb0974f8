#include "http/header_values.hpp"

#include <charconv>
#include <utility>

#include "liga/core/text.hpp"

namespace liga::web {
namespace {

std::pair<std::string_view, std::string_view> name_and_value(std::string_view pair) {
  const std::size_t equals = pair.find('=');
  return {pair.substr(0, equals), equals == std::string_view::npos ? "" : pair.substr(equals + 1)};
}

}  // namespace

std::optional<std::string> parameter_in(std::string_view header, std::string_view wanted) {
  for (std::size_t next = header.find(';'); next != std::string_view::npos; next = header.find(';')) {
    header.remove_prefix(next + 1);
    const auto [name, rest] = name_and_value(header);
    const bool quoted = rest.starts_with('"');
    header = rest.substr(quoted ? 1 : 0);
    const std::string_view value = header.substr(0, header.find(quoted ? '"' : ';'));
    // Browsers write a quotation mark inside a value as %22.
    if (ascii_lower(trim(name)) == wanted) return replace_all(quoted ? value : trim(value), "%22", "\"");
    header.remove_prefix(value.size());
  }
  return std::nullopt;
}

std::string_view cookie_in(std::string_view header, std::string_view name) {
  for (const std::string_view pair : split(header, ';')) {
    if (const auto [key, value] = name_and_value(trim(pair)); key == name) return value;
  }
  return {};
}

Locale locale_accepted(std::string_view header) {
  Locale best = Locale::en;
  double best_quality = 0;
  for (const std::string_view choice : split(header, ',')) {
    const auto locale = locale_named(ascii_lower(trim(choice.substr(0, choice.find_first_of("-_;")))));
    const std::string weight = parameter_in(choice, "q").value_or("1");
    double quality = 0;
    std::from_chars(weight.data(), weight.data() + weight.size(), quality);
    if (!locale || !(quality > best_quality)) continue;
    best = *locale;
    best_quality = quality;
  }
  return best;
}

}  // namespace liga::web
