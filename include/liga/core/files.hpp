#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "liga/core/descriptor.hpp"

// Files and folders. Any thread may call these functions. A failure throws HostError with the path and the cause.
namespace liga {

namespace fs = std::filesystem;

// Opens the file with close-on-exec set.
Descriptor open_file(const fs::path& path, int flags, mode_t mode = 0666);
std::string read_file(const fs::path& path);
// Gives nothing, and does not throw, if the file cannot be opened or read.
std::optional<std::string> try_read_file(const fs::path& path);

// `name` is what to call the file in an error.
void write_all(int descriptor, std::string_view bytes, std::string_view name);
void write_file(const fs::path& path, std::string_view bytes);
// Replaces a file in one step: another process sees the old content or the new.
void replace_file(const fs::path& path, std::string_view bytes);
void make_folders(const fs::path& path);

// Owns a new folder that only this user can enter, and removes the folder and its contents when it is destroyed.
class TemporaryFolder {
 public:
  // Makes the folder in temporary_root().
  TemporaryFolder();
  explicit TemporaryFolder(const fs::path& parent);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

// Gives $TMPDIR, or /tmp if that is not set to an absolute path.
fs::path temporary_root();

// Gives this user's private cache, and makes it if need be. It is $XDG_CACHE_HOME/liga, ~/.cache/liga, or a folder in
// temporary_root() for a user whose home cannot be written.
fs::path cache_folder();
// Gives $XDG_CONFIG_HOME/liga or ~/.config/liga, or an empty path for a user with no home.
fs::path configuration_folder();

}  // namespace liga
