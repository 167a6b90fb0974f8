#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "liga/core/content.hpp"

namespace liga::referee {

// Holds what the headers of a Linux executable say. It is a plain value.
struct Elf {
  enum class Kind { program, library, object_file };

  Kind kind = Kind::program;
  std::string foreign_processor;   // such as "ARM", and then no later field is set; empty if this host can run it
  std::string loader;              // the dynamic loader's path; empty for a static program
  std::uint64_t file_bytes = 0;    // the least size that the file must have
  std::uint64_t memory_bytes = 0;  // the size of the code and the global variables
};

// Returns nothing unless `bytes`, which may be only the start of the file, begins with valid headers.
std::optional<Elf> read_elf(const Content& bytes);

}  // namespace liga::referee
