#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "liga/core/content.hpp"

// Files and programs are values whose copies share their contents. Any thread may read them.
namespace liga {

// A file of a submission or a program. The path is relative, with no "." or ".." in it.
struct File {
  std::string path;
  Content content;

  bool operator==(const File&) const = default;
};

// Says whether `path` is relative, has no empty, "." or ".." part, and so cannot lead out of a folder.
bool stays_inside(std::string_view path);

// The result of building a submission. It names its language rather than a command, so that it still runs after the
// host's runtime has been upgraded. A program is identified everywhere by the Digest of packed().
struct Program {
  std::string language;
  std::string profile;  // the sandbox profile that it runs under
  std::string entry;    // the file or class to start
  std::vector<File> files;

  // Gives the program in its stored form. The source borrows this program.
  [[nodiscard]] ByteSource packed() const;
  // Gives the bytes of packed(), all in memory.
  [[nodiscard]] std::string pack() const { return read_all(packed()); }
  // Reads the stored form. The files share the bytes of `packed`. Throws DamagedData if the form is broken.
  static Program unpack(const Content& packed);

  bool operator==(const Program&) const = default;
};

}  // namespace liga
