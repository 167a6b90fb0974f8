#pragma once

#include <string>

#include "liga/model/program.hpp"
#include "liga/referee/language.hpp"

// From a source file's bytes to what its compiler is given. No encoding is guessed.
namespace liga::admission {

// A file of source code, which is small enough to hold in memory and to mend.
struct SourceFile {
  std::string path;
  std::string content;
};

// The file's bytes without a byte-order mark or padding at the end. A file whose mark says UTF-16 is converted to
// UTF-8, as no compiler reads it. Throws Refused if it is not what its mark says.
SourceFile read_source_file(const File& file);

// C and its relatives keep their bytes, and so does Python that declares its encoding. Any other source must be UTF-8,
// and gets plain line feeds. Throws Refused, with the line and the remedy.
void decode_for(const referee::Language& language, SourceFile& file);

}  // namespace liga::admission
