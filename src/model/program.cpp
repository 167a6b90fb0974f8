#include "liga/model/program.hpp"

#include <algorithm>

#include "liga/core/bytes.hpp"
#include "liga/core/text.hpp"

namespace liga {
namespace {

constexpr std::uint64_t kFormat = 1;
constexpr std::uint64_t kLongestPackedName = 64 * kKiB;

// Gives the path and the size that come before a file's content in a packed program.
std::string file_header(const File& file) {
  std::string header;
  put_text(header, file.path);
  put_number(header, file.content.size());
  return header;
}

// These take what they read off the front of `rest`.
std::uint64_t take_number(Content& rest) {
  const std::string start = rest.read(kLongestNumber);
  const std::uint64_t number = ByteReader(start).number();
  const auto last = std::ranges::find_if(start, [](char byte) { return (byte & 0x80) == 0; });
  rest = rest.part(last - start.begin() + 1);
  return number;
}

Content take_content(Content& rest, std::uint64_t most = Content::kAll) {
  const std::uint64_t size = take_number(rest);
  if (size > std::min(most, rest.size())) throw DamagedData();
  Content content = rest.part(0, size);
  rest = rest.part(size);
  return content;
}

std::string take_name(Content& rest) { return take_content(rest, kLongestPackedName).read(); }

}  // namespace

bool stays_inside(std::string_view path) {
  const auto is_name = [](std::string_view part) { return !part.empty() && part != "." && part != ".."; };
  return !path.empty() && path.find('\0') == std::string_view::npos && std::ranges::all_of(split(path, '/'), is_name);
}

ByteSource Program::packed() const {
  std::string start;
  put_number(start, kFormat);
  put_text(start, language);
  put_text(start, profile);
  put_text(start, entry);
  std::uint64_t size = start.size();
  for (const File& file : files) size += file_header(file).size() + file.content.size();
  return {size, [this, start](const ByteSink& sink) {
            sink(start);
            for (const File& file : files) {
              sink(file_header(file));
              file.content.source().copy_to(sink);
            }
          }};
}

Program Program::unpack(const Content& packed) {
  Content rest = packed;
  if (take_number(rest) != kFormat) throw DamagedData();
  Program program;
  program.language = take_name(rest);
  program.profile = take_name(rest);
  program.entry = take_name(rest);
  while (!rest.empty()) {
    File& file = program.files.emplace_back();
    file.path = take_name(rest);
    file.content = take_content(rest);
    if (!stays_inside(file.path)) throw DamagedData();
  }
  return program;
}

}  // namespace liga
