#pragma once

#include "liga/model/program.hpp"

// These functions tell what a file is from its bytes rather than its name. Any thread may call them.
namespace liga::admission {

// Returns libmagic's type for the start of a file, such as "application/zip". Plain text and source code have no type
// of their own here. Throws LastingHostError if libmagic's signatures are not installed.
std::string media_type_of(const Content& content);

bool is_archive(const Content& content);
bool is_elf(const Content& content);
// Returns whether the file is an executable with valid headers, and not a library or an object file.
bool is_program(const File& file);

}  // namespace liga::admission
