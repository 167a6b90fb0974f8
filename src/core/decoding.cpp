#include "liga/core/decoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga {

DecodingError::DecodingError(std::string_view encoding, std::int64_t bad_line)
    : Refusal(Message{"decoding.failed", {{"line", bad_line}, {"encoding", excerpt(encoding)}}}), line(bad_line) {}

std::string decode(std::string_view bytes, std::string_view encoding) {
  // To iconv, an empty name is the locale's encoding, and a slash starts options that would make it lenient.
  const bool is_name = !encoding.empty() && !contains(encoding, "/");
  iconv_t opened = ::iconv_open("UTF-8", is_name ? std::string(encoding).c_str() : "?");
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    throw UsageError(Message{"decoding.unknown", {{"encoding", excerpt(encoding)}}});
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, ::iconv_close);

  std::string text;
  text.reserve(bytes.size());
  char* in = const_cast<char*>(bytes.data());
  std::size_t in_left = bytes.size();
  // Says whether there is more to convert. A null input flushes the converter.
  const auto convert = [&](char** input) {
    std::array<char, 4096> piece;
    char* out = piece.data();
    std::size_t out_left = piece.size();
    const bool full =
        ::iconv(opened, input, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) && errno == E2BIG;
    text.append(piece.data(), out);
    return full;
  };
  while (convert(&in)) continue;
  convert(nullptr);
  if (contains(text, "\r")) text = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");

  // iconv accepts code points beyond the end of Unicode, so its output is checked too.
  const auto is_text = [](std::string_view part) { return part.find('\0') == std::string_view::npos && is_utf8(part); };
  if (in_left > 0 || !is_text(text)) {
    // A zero marks where the conversion stopped, in case no earlier line is at fault.
    text += '\0';
    const std::vector<std::string_view> lines = split(text, '\n');
    throw DecodingError(encoding, 1 + (std::ranges::find_if_not(lines, is_text) - lines.begin()));
  }
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

std::string decode_file(std::string_view bytes, const std::string& name) {
  try {
    return decode(bytes);
  } catch (const DecodingError& error) {
    throw UsageError(Message{"decoding.file", {{"file", name}, {"line", error.line}}});
  }
}

}  // namespace liga
