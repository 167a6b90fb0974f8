#include "liga/core/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <set>

#include "liga/core/error.hpp"
#include "liga/core/hash.hpp"
#include "liga/core/text.hpp"

namespace liga {
namespace {

// Gives false if a read fails, and leaves the cause in errno.
bool read_to_end(int descriptor, std::string& out) {
  struct stat status {};
  if (::fstat(descriptor, &status) == 0) out.reserve(status.st_size);
  std::array<char, 16384> chunk;
  for (;;) {
    const ssize_t size = TEMP_FAILURE_RETRY(::read(descriptor, chunk.data(), chunk.size()));
    if (size <= 0) return size == 0;
    out.append(chunk.data(), size);
  }
}

fs::path from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && value[0] == '/' ? value : "";
}

// Programs are run from the cache, so it must be a folder that nobody else made or can change.
bool make_private_folder(const fs::path& folder) {
  std::error_code ignored;
  fs::create_directories(folder.parent_path(), ignored);
  ::mkdir(folder.c_str(), 0700);
  struct stat status {};
  return ::lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == ::geteuid() &&
         ((status.st_mode & 0777) == 0700 || ::chmod(folder.c_str(), 0700) == 0) && ::access(folder.c_str(), W_OK) == 0;
}

// Gives "liga-MACHINE-". Machines may share a folder, and a process id means something only in one host's namespace.
std::string temporary_prefix() {
  std::error_code ignored;
  const std::string machine =
      try_read_file("/proc/sys/kernel/hostname").value_or("") + fs::read_symlink("/proc/self/ns/pid", ignored).native();
  return "liga-" + Digest::of(machine).hex().substr(0, 8) + '-';
}

// Removes the temporary folders that this user's killed processes left. Each parent is searched only once per process.
void remove_abandoned_folders(const fs::path& parent, const std::string& prefix) {
  static std::mutex mutex;
  static std::set<fs::path> swept;
  if (const std::lock_guard lock(mutex); !swept.insert(parent).second) return;
  std::error_code error;
  for (fs::directory_iterator entry(parent, error); !error && entry != fs::end(entry); entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with(prefix)) continue;
    const auto process = parse_integer(name.substr(prefix.size(), name.rfind('-') - prefix.size()));
    struct stat status {};
    const bool is_own =
        ::lstat(entry->path().c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == ::geteuid();
    if (std::error_code ignored;
        is_own && process && *process > 0 && ::kill(static_cast<pid_t>(*process), 0) != 0 && errno == ESRCH)
      fs::remove_all(entry->path(), ignored);
  }
}

}  // namespace

Descriptor open_file(const fs::path& path, int flags, mode_t mode) {
  Descriptor file(::open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, mode));
  if (!file) throw_errno((flags & O_CREAT) != 0 ? "write" : "open", path.native());
  return file;
}

std::string read_file(const fs::path& path) {
  const Descriptor file = open_file(path, O_RDONLY);
  std::string bytes;
  if (!read_to_end(file.get(), bytes)) throw_errno("read", path.native());
  return bytes;
}

std::optional<std::string> try_read_file(const fs::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY));
  std::string bytes;
  if (!file || !read_to_end(file.get(), bytes)) return std::nullopt;
  return bytes;
}

void write_all(int descriptor, std::string_view bytes, std::string_view name) {
  while (!bytes.empty()) {
    const ssize_t size = TEMP_FAILURE_RETRY(::write(descriptor, bytes.data(), bytes.size()));
    if (size < 0) throw_errno("write", name);
    bytes.remove_prefix(size);
  }
}

void write_file(const fs::path& path, std::string_view bytes) {
  write_all(open_file(path, O_WRONLY | O_CREAT | O_TRUNC).get(), bytes, path.native());
}

void replace_file(const fs::path& path, std::string_view bytes) {
  const TemporaryFolder beside(path.parent_path());
  const fs::path draft = beside.path() / path.filename();
  write_file(draft, bytes);
  std::error_code error;
  fs::rename(draft, path, error);
  if (error) throw_host_error("write", path.string(), error.value());
}

void make_folders(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw_host_error("make the folder", path.string(), error.value());
}

TemporaryFolder::TemporaryFolder() : TemporaryFolder(temporary_root()) {}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  const std::string prefix = temporary_prefix();
  remove_abandoned_folders(parent, prefix);
  std::string name = parent / (prefix + std::to_string(::getpid()) + "-XXXXXX");
  if (::mkdtemp(name.data()) == nullptr) throw_errno("make a folder in", parent.native());
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path temporary_root() {
  const fs::path chosen = from_environment("TMPDIR");
  return chosen.empty() ? "/tmp" : chosen;
}

fs::path cache_folder() {
  const fs::path chosen = from_environment("XDG_CACHE_HOME");
  if (!chosen.empty() && make_private_folder(chosen / "liga")) return chosen / "liga";
  const fs::path home = from_environment("HOME");
  if (!home.empty() && make_private_folder(home / ".cache/liga")) return home / ".cache/liga";
  fs::path spare = temporary_root() / ("liga-cache-" + std::to_string(::geteuid()));
  if (make_private_folder(spare)) return spare;
  throw HostError(Message{"host.no_cache"});
}

fs::path configuration_folder() {
  if (const fs::path chosen = from_environment("XDG_CONFIG_HOME"); !chosen.empty()) return chosen / "liga";
  const fs::path home = from_environment("HOME");
  return home.empty() ? home : home / ".config/liga";
}

}  // namespace liga
