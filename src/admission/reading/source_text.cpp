#include "reading/source_text.hpp"

#include <algorithm>

#include "liga/core/decoding.hpp"
#include "liga/core/text.hpp"
#include "reading/refused.hpp"

namespace liga::admission {
namespace {

void decode_as(std::string_view encoding, SourceFile& file) {
  try {
    file.content = decode(file.content, encoding);
  } catch (const DecodingError& error) {
    refuse("file.encoding", file.path, {{"line", error.line}});
  }
}

// Python takes a comment such as "# coding: cp1250" in either of the first two lines.
bool declares_encoding(std::string_view source) {
  std::vector<std::string_view> lines = split(source.substr(0, 1024), '\n');
  lines.resize(2);
  return std::ranges::any_of(lines, [](std::string_view line) {
    return trim(line).starts_with('#') && (contains(line, "coding:") || contains(line, "coding="));
  });
}

}  // namespace

SourceFile read_source_file(const File& file) {
  SourceFile source{file.path, file.content.read()};
  std::string& bytes = source.content;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) decode_as("UTF-16", source);
  if (bytes.starts_with(kByteOrderMark)) bytes.erase(0, kByteOrderMark.size());
  // DOS ended a text with Ctrl-Z, and some editors pad with zeros.
  while (bytes.ends_with('\x1A') || bytes.ends_with('\0')) bytes.pop_back();
  return source;
}

void decode_for(const referee::Language& language, SourceFile& file) {
  const bool keeps_bytes = language.syntax == "c" || language.syntax == "pascal" ||
                           (language.syntax == "python" && declares_encoding(file.content));
  if (!keeps_bytes) return decode_as(kUtf8, file);
  if (const auto zero = std::ranges::find(file.content, '\0'); zero != file.content.end())
    refuse("file.encoding", file.path, {{"line", 1 + std::count(file.content.begin(), zero, '\n')}});
}

}  // namespace liga::admission
