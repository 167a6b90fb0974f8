#pragma once

#include <utf8proc.h>

#include <cstdint>
#include <string_view>

namespace liga {

constexpr std::int32_t kStrayByte = -1;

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

// Controls include the line and paragraph separators, and the marks that change the direction of text.
inline bool is_control(std::int32_t point) {
  const auto category = utf8proc_category(point);
  const bool changes_direction = (point >= 0x202A && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
  return changes_direction || category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP;
}

}  // namespace liga
