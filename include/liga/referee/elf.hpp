#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "liga/core/content.hpp"

namespace liga::referee {

// What the headers of a Linux executable say.
struct Elf {
  enum class Kind { program, library, object_file };

  Kind kind = Kind::program;
  std::string foreign_processor;   // such as "ARM"; empty if this host can run it. The rest is then not filled in
  std::string loader;              // empty for a static program
  std::uint64_t file_bytes = 0;    // the least that the file must have
  std::uint64_t memory_bytes = 0;  // its code and global variables
};

// `bytes` may be only the start of the file. Nothing if it does not begin with sound headers.
std::optional<Elf> read_elf(const Content& bytes);

}  // namespace liga::referee
