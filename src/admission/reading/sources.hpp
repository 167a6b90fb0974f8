#pragma once

#include <map>
#include <string>
#include <vector>

#include "liga/referee/language.hpp"
#include "reading/source_text.hpp"

namespace liga::admission {

// Holds an upload that has been read and is ready to build.
struct Sources {
  const referee::Language* language = nullptr;
  std::vector<SourceFile> code;                       // includes the headers; empty for an executable
  std::vector<File> other;                            // data files or the executable, unchanged
  std::vector<std::string> units;                     // the paths in `code` to give the compiler
  std::string entry;                                  // the file or class to start
  bool needs_files = false;                           // whether an executable has libraries or data to open
  std::map<std::string, std::string> original_names;  // the names of renamed files, by their new paths

  // Returns a copy of `code`, to write out or to keep in a program.
  [[nodiscard]] std::vector<File> code_files() const {
    std::vector<File> files;
    files.reserve(code.size());
    for (const SourceFile& file : code) files.push_back({file.path, file.content});
    return files;
  }
};

}  // namespace liga::admission
