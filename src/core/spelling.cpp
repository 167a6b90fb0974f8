#include "liga/core/spelling.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <new>

#include "liga/core/text.hpp"

namespace liga {
namespace {

// Unicode does not take these apart into a letter and a mark.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kWholeLetters = {
    {{"ł", "l"}, {"ø", "o"}, {"đ", "d"}, {"ı", "i"}, {"æ", "ae"}, {"’", "'"}}};

std::string_view first_letter(std::string_view text) {
  std::size_t size = 1;
  while (size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0) == 0x80) ++size;
  return text.substr(0, size);
}

std::string_view after_first_letter(std::string_view text) { return text.substr(first_letter(text).size()); }

}  // namespace

std::string without_accents(std::string_view name) {
  const std::string key = name_key(name);
  if (key.empty()) return {};
  std::uint8_t* result = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const std::uint8_t*>(key.data()), std::ssize(key), &result,
                                 static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STRIPMARK));
  const std::unique_ptr<std::uint8_t, decltype(&std::free)> owner(result, &std::free);
  if (size < 0) throw std::bad_alloc();
  std::string plain(reinterpret_cast<const char*>(result), static_cast<std::size_t>(size));
  for (const auto& [letter, stand_in] : kWholeLetters) plain = replace_all(plain, letter, stand_in);
  return plain;
}

bool is_within_edits(std::string_view one, std::string_view other, int most) {
  while (!one.empty() && first_letter(one) == first_letter(other)) {
    one = after_first_letter(one);
    other = after_first_letter(other);
  }
  if (one.empty() && other.empty()) return true;
  if (most == 0) return false;
  const std::string_view rest = after_first_letter(one);
  const std::string_view other_rest = after_first_letter(other);
  const bool is_swap = first_letter(rest) == first_letter(other) && first_letter(other_rest) == first_letter(one);
  return is_within_edits(rest, other_rest, most - 1) || is_within_edits(rest, other, most - 1) ||
         is_within_edits(one, other_rest, most - 1) ||
         (is_swap && is_within_edits(after_first_letter(rest), after_first_letter(other_rest), most - 1));
}

}  // namespace liga
