// The parts of text.hpp that need Unicode's tables.
#include <fmt/core.h>
#include <utf8proc.h>

#include <cstdlib>
#include <memory>
#include <new>

#include "liga/core/error.hpp"
#include "liga/core/text.hpp"

namespace liga {
namespace {

constexpr std::int32_t kStrayByte = -1;
constexpr std::size_t kLongestName = 64;

// Calls visit(code point or kStrayByte, its bytes) for each character.
template <typename Visit>
void each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    std::int32_t point = static_cast<std::uint8_t>(text.front());
    utf8proc_ssize_t size = 1;
    if (point >= 0x80)
      size = utf8proc_iterate(reinterpret_cast<const std::uint8_t*>(text.data()), std::ssize(text), &point);
    if (size < 0) {
      point = kStrayByte;
      size = 1;
    }
    visit(point, text.substr(0, size));
    text.remove_prefix(size);
  }
}

bool is_control(std::int32_t point) {
  const auto category = utf8proc_category(point);
  const bool turns_text = (point >= 0x202A && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
  return turns_text || category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP;
}

std::string escape(std::string_view text, std::string_view kept) {
  std::string out;
  each_character(text, [&](std::int32_t point, std::string_view bytes) {
    if (point != kStrayByte && (!is_control(point) || contains(kept, bytes))) {
      out += bytes;
    } else if (point == '\n') {
      out += "\\n";
    } else if (point == '\r') {
      out += "\\r";
    } else if (point == '\t') {
      out += "\\t";
    } else if (point < 0x80) {
      out += fmt::format("\\x{:02x}", static_cast<std::uint8_t>(bytes.front()));
    } else {
      out += fmt::format("\\u{:04x}", point);
    }
  });
  return out;
}

std::string normalise(std::string_view text, int options) {
  if (text.empty()) return {};
  std::uint8_t* result = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const std::uint8_t*>(text.data()), std::ssize(text), &result,
                                 static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<std::uint8_t, decltype(&std::free)> owner(result, &std::free);
  if (size < 0) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(size)};
}

std::string single_spaced(std::string_view text) {
  std::string out;
  each_character(text, [&](std::int32_t point, std::string_view bytes) {
    if (point == kStrayByte || utf8proc_category(point) != UTF8PROC_CATEGORY_ZS) {
      out += bytes;
    } else if (!out.ends_with(' ')) {
      out += ' ';
    }
  });
  return std::string(trim(out));
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  bool valid = true;
  each_character(bytes, [&](std::int32_t point, std::string_view) { valid = valid && point != kStrayByte; });
  return valid;
}

std::string to_utf8(std::string_view bytes) {
  std::string out;
  each_character(bytes, [&](std::int32_t point, std::string_view own) { out += point == kStrayByte ? "\uFFFD" : own; });
  return out;
}

std::string printable(std::string_view bytes) { return escape(bytes, ""); }

std::string printable_lines(std::string_view bytes) { return escape(bytes, "\n\t"); }

std::string excerpt(std::string_view bytes, std::size_t most) {
  if (bytes.size() <= most) return printable(bytes);
  std::size_t end = most;
  while (end > 0 && most - end < 3 && (static_cast<std::uint8_t>(bytes[end]) & 0xC0) == 0x80) --end;
  return printable(bytes.substr(0, end)) + "...";
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  each_character(text,
                 [&](std::int32_t point, std::string_view) { width += point < 0x80 ? 1 : utf8proc_charwidth(point); });
  return width;
}

std::string clean_name(std::string_view name, std::string_view what) {
  const auto refuse = [&](const char* code) {
    return UsageError(
        Message{code, {{"name", excerpt(name)}, {"what", std::string(what)}, {"most", std::int64_t{kLongestName}}}});
  };
  if (!is_utf8(name)) throw refuse("name.not_text");
  std::string clean = single_spaced(normalise(name, 0));
  std::size_t length = 0;
  each_character(clean, [&](std::int32_t point, std::string_view) {
    if (is_control(point)) throw refuse("name.control");
    ++length;
  });
  if (name_key(clean).empty()) throw refuse("name.empty");
  if (length > kLongestName) throw refuse("name.long");
  return clean;
}

std::string name_key(std::string_view name) {
  return single_spaced(normalise(to_utf8(name), UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE));
}

}  // namespace liga
