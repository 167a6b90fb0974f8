#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace liga {

// A file of a submission or a program. The path is relative, with no "." or ".." in it.
struct File {
  std::string path;
  std::string content;

  bool operator==(const File&) const = default;
};

// Whether `path` names something inside whatever folder it is taken from.
bool stays_inside(std::string_view path);

// What a build makes of a submission. It names its language rather than a command, so that it still runs after the
// host's runtime has been upgraded. Its name everywhere is the Digest of pack().
struct Program {
  std::string language;
  std::string profile;  // of the sandbox
  std::string entry;    // the file or class to start
  std::vector<File> files;

  [[nodiscard]] std::string pack() const;
  // Throws Damaged.
  static Program unpack(std::string_view packed);

  bool operator==(const Program&) const = default;
};

}  // namespace liga
