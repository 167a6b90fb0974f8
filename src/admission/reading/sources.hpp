#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "liga/referee/language.hpp"
#include "reading/source_text.hpp"

namespace liga::admission {

// Holds an upload that has been read and is ready to build.
struct Sources {
  const referee::Language* language = nullptr;
  std::vector<SourceFile> code;    // includes the headers; empty for a program that is built already
  std::vector<File> other;         // data files or the built program, unchanged
  std::vector<File> unused;        // sources that are not built, though a project's build file may name them
  std::vector<std::string> units;  // the paths in `code` to give the compiler

  std::vector<std::string> starts;  // the files that could start the program
  std::string start;                // the one that does, or empty if Liga cannot tell
  std::string entry;                // what the language's command is given: a file, a class or "bot"
  std::vector<std::string> flags;   // the game's and the project's, for the compiler

  // These come from the game, and not from the upload.
  std::vector<File> added;  // libraries and scripts that the program keeps
  std::vector<std::string> dropped_flags;

  bool needs_files = false;                           // whether an executable has libraries or data to open
  std::map<std::string, std::string> original_names;  // the names of renamed files, by their new paths
  std::set<std::string> left_out;                     // the paths that the author is told are no part of the program

  // Returns a copy of `code`, to write out or to keep in a program.
  [[nodiscard]] std::vector<File> code_files() const {
    std::vector<File> files;
    files.reserve(code.size());
    for (const SourceFile& file : code) files.push_back({file.path, file.content});
    return files;
  }
  [[nodiscard]] const std::string& original_name_of(const std::string& path) const {
    const auto found = original_names.find(path);
    return found == original_names.end() ? path : found->second;
  }
};

}  // namespace liga::admission
