#include "liga/core/decoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <memory>

#include "liga/core/text.hpp"

namespace liga {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::size_t kMostBytesPerCharacter = 4;

}  // namespace

DecodingError::DecodingError(std::string_view encoding, std::int64_t bad_line)
    : Refusal(Message{"decoding.failed", {{"line", bad_line}, {"encoding", excerpt(encoding)}}}), line(bad_line) {}

std::string decode(std::string_view bytes, std::string_view encoding) {
  // To iconv, an empty name is the locale's encoding, and a slash starts options that would make it lenient.
  const bool is_name = !encoding.empty() && !contains(encoding, "/");
  iconv_t opened = ::iconv_open("UTF-8", is_name ? std::string(encoding).c_str() : "?");
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    throw UsageError(Message{"decoding.unknown", {{"encoding", excerpt(encoding)}}});
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, ::iconv_close);

  std::string text(kMostBytesPerCharacter * bytes.size(), '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  ::iconv(opened, &in, &in_left, &out, &out_left);
  ::iconv(opened, nullptr, nullptr, &out, &out_left);
  text.resize(text.size() - out_left);
  text = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");

  const auto zero = std::ranges::find(text, '\0');
  if (in_left > 0 || zero != text.end()) throw DecodingError(encoding, 1 + std::count(text.begin(), zero, '\n'));
  return text.starts_with(kByteOrderMark) ? text.substr(kByteOrderMark.size()) : text;
}

}  // namespace liga
