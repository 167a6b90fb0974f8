#pragma once

#include <map>
#include <string>
#include <vector>

#include "liga/admission/upload.hpp"
#include "liga/model/program.hpp"
#include "liga/referee/language.hpp"
#include "liga/sandbox/sandbox.hpp"
#include "source_text.hpp"

namespace liga::admission {

// An upload that has been read and is ready to build.
struct Sources {
  const referee::Language* language = nullptr;
  std::vector<SourceFile> code;                  // headers included; none for an executable
  std::vector<File> other;                       // untouched: data, or the executable
  std::vector<std::string> units;                // the paths in `code` to give the compiler
  std::string entry;                             // the file or class to start
  bool needs_files = false;                      // an executable that has libraries or data to open
  std::map<std::string, std::string> own_names;  // of files that had to be renamed, by their new paths

  // A copy of `code`, to write out or to keep in a program.
  [[nodiscard]] std::vector<File> code_files() const;
};

// Only an archive needs the sandbox. Throws Refused, or HostError.
Sources read_sources(sandbox::Sandbox& sandbox, const Upload& upload);

}  // namespace liga::admission
