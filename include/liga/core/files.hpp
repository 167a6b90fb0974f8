#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "liga/core/descriptor.hpp"

namespace liga {

namespace fs = std::filesystem;

// Everything here throws HostError, with the path and the cause.

// Opens close-on-exec.
Descriptor open_file(const fs::path& path, int flags, mode_t mode = 0666);
std::string read_file(const fs::path& path);
// The same, but nothing if the file cannot be opened or read.
std::optional<std::string> try_read_file(const fs::path& path);

// `name` is what to call the file in an error.
void write_all(int descriptor, std::string_view bytes, std::string_view name);
void write_file(const fs::path& path, std::string_view bytes);
// Replaces a file in one step: another process sees the old content or the new.
void replace_file(const fs::path& path, std::string_view bytes);
void make_folders(const fs::path& path);

// A new folder that only its owner can enter, removed with its contents when this is destroyed.
class TemporaryFolder {
 public:
  // In $TMPDIR or /tmp.
  TemporaryFolder();
  explicit TemporaryFolder(const fs::path& parent);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

// $TMPDIR, or /tmp.
fs::path temporary_root();

// This user's private cache, made if need be: $XDG_CACHE_HOME/liga, ~/.cache/liga, or one in the temporary folder for
// a user whose home cannot be written.
fs::path cache_folder();

}  // namespace liga
