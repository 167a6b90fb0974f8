#include "liga/model/program.hpp"

#include <algorithm>

#include "liga/core/bytes.hpp"
#include "liga/core/text.hpp"

namespace liga {
namespace {

constexpr std::uint64_t kFormat = 1;

}  // namespace

bool stays_inside(std::string_view path) {
  const auto is_name = [](std::string_view part) { return !part.empty() && part != "." && part != ".."; };
  return !path.empty() && path.find('\0') == std::string_view::npos && std::ranges::all_of(split(path, '/'), is_name);
}

std::string Program::pack() const {
  std::string out;
  put_number(out, kFormat);
  put_text(out, language);
  put_text(out, profile);
  put_text(out, entry);
  for (const File& file : files) {
    put_text(out, file.path);
    put_text(out, file.content);
  }
  return out;
}

Program Program::unpack(std::string_view packed) {
  ByteReader reader(packed);
  if (reader.number() != kFormat) throw Damaged();
  Program program;
  program.language = reader.text();
  program.profile = reader.text();
  program.entry = reader.text();
  while (!reader.done()) {
    File& file = program.files.emplace_back();
    file.path = reader.text();
    file.content = reader.text();
    if (!stays_inside(file.path)) throw Damaged();
  }
  return program;
}

}  // namespace liga
