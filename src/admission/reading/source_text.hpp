#pragma once

#include <string>

#include "liga/model/program.hpp"
#include "liga/referee/language.hpp"

// These functions turn a source file's bytes into what its compiler is given. They never guess an encoding.
namespace liga::admission {

// Holds a file of source code in memory, where it can be fixed up.
struct SourceFile {
  std::string path;
  std::string content;
};

// Returns the file without a byte-order mark or final padding. A file whose mark says UTF-16 is converted to UTF-8, as
// no compiler reads UTF-16. Throws Refused if the file is not what its mark says.
SourceFile read_source_file(const File& file);

// C, its relatives and Pascal keep their bytes, and so does Python that declares its encoding. Any other source must be
// UTF-8, and gets plain line feeds. Throws Refused, with the line and the remedy.
void decode_for(const referee::Language& language, SourceFile& file);

}  // namespace liga::admission
