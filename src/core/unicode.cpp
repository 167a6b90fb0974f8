#include "liga/core/unicode.hpp"

#include <fmt/core.h>

#include "characters.hpp"
#include "liga/core/text.hpp"

namespace liga {
namespace {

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

}  // namespace liga
