#include "liga/core/names.hpp"

#include <array>
#include <cstdlib>
#include <memory>
#include <new>

#include "characters.hpp"
#include "liga/core/error.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga {
namespace {

constexpr std::size_t kLongestName = 64;

// Unicode does not decompose these characters into a letter and a mark.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kUndecomposedLetters = {
    {{"ł", "l"}, {"ø", "o"}, {"đ", "d"}, {"ı", "i"}, {"æ", "ae"}, {"’", "'"}}};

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

std::string without_accents(std::string_view name) {
  std::string plain = normalise(name_key(name), UTF8PROC_STRIPMARK);
  for (const auto& [letter, replacement] : kUndecomposedLetters) plain = replace_all(plain, letter, replacement);
  return plain;
}

}  // namespace liga
