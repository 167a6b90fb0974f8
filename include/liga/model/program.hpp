#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "liga/core/content.hpp"

namespace liga {

// A file of a submission or a program. The path is relative, with no "." or ".." in it.
struct File {
  std::string path;
  Content content;

  bool operator==(const File&) const = default;
};

// Whether `path` names something inside whatever folder it is taken from.
bool stays_inside(std::string_view path);

// What a build makes of a submission. It names its language rather than a command, so that it still runs after the
// host's runtime has been upgraded. Its name everywhere is the Digest of packed().
struct Program {
  std::string language;
  std::string profile;  // of the sandbox
  std::string entry;    // the file or class to start
  std::vector<File> files;

  // The source borrows this program.
  [[nodiscard]] ByteSource packed() const;
  // The same bytes, all in memory.
  [[nodiscard]] std::string pack() const { return read_all(packed()); }
  // The files are parts of `packed`. Throws Damaged.
  static Program unpack(const Content& packed);

  bool operator==(const Program&) const = default;
};

}  // namespace liga
