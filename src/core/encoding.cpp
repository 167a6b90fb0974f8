#include "liga/core/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <memory>

#include "liga/core/text.hpp"

namespace liga {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kSample = 4096;

// The longer marks first, as UTF-32's begins with UTF-16's.
constexpr std::array<std::pair<std::string_view, const char*>, 4> kMarks = {{
    {"\xFF\xFE\0\0"sv, "UTF-32LE"},
    {"\0\0\xFE\xFF"sv, "UTF-32BE"},
    {"\xFF\xFE"sv, "UTF-16LE"},
    {"\xFE\xFF"sv, "UTF-16BE"},
}};

std::optional<std::string> convert(std::string_view bytes, const char* from) {
  iconv_t opened = ::iconv_open("UTF-8", from);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, ::iconv_close);
  std::string text(3 * bytes.size(), '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  if (::iconv(opened, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1)) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

// Source code is mostly ASCII, so in UTF-16 nearly every other byte is zero.
const char* unmarked_utf16(std::string_view bytes) {
  bytes = bytes.substr(0, kSample);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < bytes.size(); ++i) zeros[i % 2] += bytes[i] == '\0' ? 1 : 0;
  const auto mostly = [&](std::size_t at) { return zeros[at] > bytes.size() / 4 && 8 * zeros[1 - at] < zeros[at]; };
  if (mostly(1)) return "UTF-16LE";
  return mostly(0) ? "UTF-16BE" : nullptr;
}

// Chinese comes in runs of bytes above 127, and accented letters one or two at a time. The choice matters beyond
// looks: the second byte of a GBK character can be a backslash, which would swallow the line after a comment.
bool looks_like_gbk(std::string_view bytes) {
  std::size_t in_long_runs = 0;
  std::size_t all = 0;
  std::size_t run = 0;
  for (std::size_t i = 0; i <= bytes.size(); ++i) {
    if (i < bytes.size() && static_cast<unsigned char>(bytes[i]) > 127) {
      ++run;
      continue;
    }
    const bool ends_in_backslash = run % 2 == 1 && (bytes.substr(i, 2) == "\\\n" || bytes.substr(i, 2) == "\\\r");
    all += run;
    in_long_runs += run >= 4 || ends_in_backslash ? run : 0;
    run = 0;
  }
  return 2 * in_long_runs > all;
}

std::string from_legacy(std::string_view bytes) {
  if (is_utf8(bytes)) return std::string(bytes);
  std::optional<std::string> text = looks_like_gbk(bytes) ? convert(bytes, "GB18030") : std::nullopt;
  if (!text) text = convert(bytes, "WINDOWS-1250");
  return text ? *text : to_utf8(bytes);
}

std::optional<std::string> to_unicode(std::string_view bytes) {
  for (const auto& [mark, encoding] : kMarks) {
    if (bytes.starts_with(mark)) return convert(bytes.substr(mark.size()), encoding);
  }
  if (const char* encoding = unmarked_utf16(bytes)) return convert(bytes, encoding);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  // DOS ended a text with Ctrl-Z, and some editors pad with zeros.
  while (bytes.ends_with('\x1A') || bytes.ends_with('\0')) bytes.remove_suffix(1);
  if (contains(bytes, "\0"sv)) return std::nullopt;
  return from_legacy(bytes);
}

bool is_control(char byte) { return static_cast<unsigned char>(byte) < ' ' || byte == '\x7F'; }

}  // namespace

std::optional<std::string> decode_text(std::string_view bytes) {
  auto text = to_unicode(bytes);
  if (!text) return std::nullopt;
  const std::string_view sample = std::string_view(*text).substr(0, kSample);
  const auto odd = std::ranges::count_if(sample, [](char byte) {
    return is_control(byte) && !contains("\t\n\r\f", {&byte, 1});
  });
  if (20 * odd > std::ssize(sample) || contains(*text, "\0"sv)) return std::nullopt;
  // Line ends of Windows and old Macs, and the unseen characters that code picks up from a web page.
  for (const auto& [from, to] :
       {std::pair("\r\r\n", "\n"), {"\r\n", "\n"}, {"\r", "\n"}, {"\u00A0", " "}, {"\u200B", ""}, {"\uFEFF", ""}}) {
    if (contains(*text, from)) *text = replace_all(*text, from, to);
  }
  return text;
}

std::string decode_name(std::string_view bytes) {
  std::string name = from_legacy(bytes);
  std::ranges::replace_if(name, is_control, '_');
  return name;
}

}  // namespace liga
