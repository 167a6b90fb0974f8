#include "liga/core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numeric>

#include "liga/core/error.hpp"

namespace liga {
namespace {

// Insertions, deletions, changes and swaps of neighbours.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

// Of "Europe/Warsaw", the last part is enough.
std::size_t slips_between(std::string_view key, std::string_view choice) {
  const std::string other = name_key(choice);
  // The start of a word is as good as one slip, however much of it is missing.
  if (key.size() > 1 && other.starts_with(key) && other != key) return 1;
  return std::min(edits_between(key, other), edits_between(key, other.substr(other.rfind('/') + 1)));
}

std::string key_of_typed(std::string_view typed) { return name_key(typed.substr(0, 256)); }

}  // namespace

std::string shell_word(std::string_view text) { return "'" + replace_all(text, "'", R"('\'')") + "'"; }

std::string nearest(std::string_view typed, const std::vector<std::string>& choices) {
  LIGA_ASSERT(!choices.empty());
  const std::string key = key_of_typed(typed);
  return *std::ranges::min_element(choices, {}, [&key](const std::string& one) { return slips_between(key, one); });
}

Message mistaken_for(std::string_view what, std::string_view typed, std::string_view meant) {
  return {"missing.nearest", {{"what", std::string(what)}, {"typed", excerpt(typed)}, {"nearest", std::string(meant)}}};
}

Message no_such(std::string_view what, std::string_view typed, const std::vector<std::string>& choices) {
  constexpr std::size_t kMostListed = 12;
  Message message{"missing", {{"what", std::string(what)}, {"typed", excerpt(typed)}}};
  if (choices.empty()) return message;
  const std::string key = key_of_typed(typed);
  const std::string best = nearest(typed, choices);
  if (slips_between(key, best) <= std::max<std::size_t>(2, (key.size() + 1) / 2))
    return mistaken_for(what, typed, best);
  if (choices.size() <= kMostListed) {
    message.code = "missing.among";
    message.arguments.push_back({"choices", "'" + join(choices, "', '") + "'"});
  }
  return message;
}

std::string in_ms(std::chrono::microseconds time) {
  return fmt::format("{:.1f}", static_cast<double>(time.count()) / 1000);
}

std::string_view json_error_text(const std::exception& error) {
  const std::string_view what = error.what();
  return what.substr(what.find(' ') + 1);
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n\v\f";
  const std::size_t first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
    parts.push_back(text.substr(0, end));
  }
  if (!text.empty()) parts.push_back(text);
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  LIGA_ASSERT(!from.empty());
  std::string out;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos; text.remove_prefix(at + from.size())) {
    out.append(text.substr(0, at)).append(to);
  }
  return out.append(text);
}

std::string counted(std::int64_t count, std::string_view noun, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", noun);
  return plural.empty() ? fmt::format("{} {}s", count, noun) : fmt::format("{} {}", count, plural);
}

}  // namespace liga
