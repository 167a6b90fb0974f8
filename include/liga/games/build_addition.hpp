#pragma once

#include <string>
#include <vector>

#include "liga/model/program.hpp"

namespace liga::games {

// Something that a game's programs count on, and that Liga adds to their builds. It is a plain value.
struct BuildAddition {
  // A library of the host. It is copied into the program, which therefore still runs on a worker or after an upgrade.
  struct Library {
    std::string pattern;  // A path, which may have wildcards.
    std::string folder;   // Its place in the program, which is empty or ends with a slash.
    std::string package;
    std::string header{};  // Another file of that package, which the build needs.
  };

  std::vector<std::string> languages;
  std::vector<std::string> when{};  // Unless this is empty, a source must have one of these texts.
  std::string unless_file{};        // A project that has a file of this name has brought its own.

  std::vector<std::string> flags{};
  std::vector<std::string> dropped_flags{};
  std::vector<File> headers{};
  Library library{};
  // A script that is started in place of the program's entry. The string "{entry}" in it becomes the entry's path.
  File launcher{};
};

}  // namespace liga::games
