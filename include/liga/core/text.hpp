#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "liga/core/message.hpp"

namespace liga {

bool is_utf8(std::string_view bytes);

// The same text with U+FFFD in place of each byte that is not UTF-8. What goes into JSON passes through here.
std::string to_utf8(std::string_view bytes);

// One line that is safe on a terminal: controls, direction overrides and stray bytes become escapes such as \x1b.
std::string printable(std::string_view bytes);
// The same, but line ends and tabs stay.
std::string printable_lines(std::string_view bytes);

// The printable start of `bytes`, to quote in a message. It ends in "..." where something was left out.
std::string excerpt(std::string_view bytes, std::size_t most = 80);

// How many terminal columns printable text takes.
std::size_t display_width(std::string_view text);

// One cell of a CSV file that a spreadsheet will show as text and never run as a formula.
std::string csv_text(std::string_view text);
// In single quotes, for a shell.
std::string shell_word(std::string_view text);

// A name as it is stored and shown: composed, trimmed, with single spaces. Throws UsageError if it is empty, longer
// than 64 characters, not UTF-8 or has control characters. `what` is the kind of name, as in the codes name.of.*.
std::string clean_name(std::string_view name, std::string_view what);
// Equal for names that differ only in case, spacing or Unicode form.
std::string name_key(std::string_view name);

// The choice that is fewest edits away. `choices` must not be empty.
std::string nearest(std::string_view typed, const std::vector<std::string>& choices);
// "there is no <what> '<typed>'; did you mean '<meant>'?"
Message mistaken_for(std::string_view what, std::string_view typed, std::string_view meant);
// That, with the nearest choice. If none is near, the choices are listed where they are few.
Message no_such(std::string_view what, std::string_view typed, const std::vector<std::string>& choices);

// The names of things that have one, as choices.
template <typename Named>
std::vector<std::string> names_of(const std::vector<Named>& all) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Named& each : all) names.push_back(each.name);
  return names;
}

// The whole of `text` as a decimal number with an optional sign.
std::optional<std::int64_t> parse_integer(std::string_view text);

std::string_view trim(std::string_view text);
std::string ascii_lower(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

// "1 fixture", "2 fixtures". `plural` is for nouns that do not just take an s.
std::string counted(std::int64_t count, std::string_view noun, std::string_view plural = {});

// "12.3", in milliseconds.
std::string in_ms(std::chrono::microseconds time);

// What the JSON library says is wrong, without the code that it puts first.
std::string_view json_error_text(const std::exception& error);

}  // namespace liga
