#include "cgroup.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <memory>
#include <mutex>

#include "liga/core/text.hpp"

namespace liga::sandbox {
namespace {

// Room for init, pipes and page tables, so that the meter and not the kernel judges a bot that is just under its limit.
constexpr std::uint64_t kOverhead = 32 * kMiB;

bool put(const fs::path& file, std::string_view text) {
  const Descriptor opened(::open(file.c_str(), O_WRONLY | O_CLOEXEC));
  return opened && ::write(opened.get(), text.data(), text.size()) == std::ssize(text);
}

std::optional<fs::path> own_cgroup() {
  const std::string list = try_read_file("/proc/self/cgroup").value_or("");
  for (const std::string_view line : split(list, '\n')) {
    if (line.starts_with("0::/")) return fs::path("/sys/fs/cgroup") / line.substr(4);
  }
  return std::nullopt;
}

// A user's own systemd leaves no mark on a cgroup, so it has to be asked.
bool is_delegated_by_user_manager(const fs::path& cgroup) {
  if (!contains(cgroup.native(), "/user@")) return false;
  const std::string command =
      "systemctl --user show --value --property Delegate -- " + shell_word(cgroup.filename().native()) + " 2>/dev/null";
  // NOLINTNEXTLINE(cert-env33-c): The only word that varies is quoted.
  const std::unique_ptr<FILE, int (*)(FILE*)> answer(::popen(command.c_str(), "re"), ::pclose);
  return answer && std::fgetc(answer.get()) == 'y';
}

// Without Delegate=, systemd may reset a unit's cgroup, and stops the whole unit when one bot runs out of memory. It
// marks a cgroup that it has delegated. Older versions only hand the folder to the unit's user.
bool is_withheld_by_systemd(const fs::path& cgroup) {
  if (::access("/run/systemd/system", F_OK) != 0) return false;
  const auto has_mark = [&](const char* name) { return ::getxattr(cgroup.c_str(), name, nullptr, 0) > 0; };
  const auto owner_of = [](const fs::path& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 ? status.st_uid : 0;
  };
  return !has_mark("user.delegate") && !has_mark("trusted.delegate") && owner_of(cgroup) == owner_of(cgroup / "..") &&
         !is_delegated_by_user_manager(cgroup);
}

// A cgroup that holds other processes, such as a login session's, is not Liga's to rearrange.
bool is_ours(const fs::path& cgroup) {
  const std::string offered = try_read_file(cgroup / "cgroup.controllers").value_or("");
  const std::vector<std::string_view> controllers = split(trim(offered), ' ');
  return std::ranges::count(controllers, "memory") == 1 && std::ranges::count(controllers, "pids") == 1 &&
         try_read_file(cgroup / "cgroup.procs") == fmt::format("{}\n", ::getpid());
}

std::optional<fs::path> claim() {
  auto cgroup = own_cgroup();
  if (!cgroup || !is_ours(*cgroup) || is_withheld_by_systemd(*cgroup)) return std::nullopt;
  std::error_code ignored;
  for (const fs::directory_entry& left : fs::directory_iterator(*cgroup, ignored)) {
    if (left.path().filename().string().starts_with("tree-")) ::rmdir(left.path().c_str());
  }
  // Only a cgroup with no process of its own may hand controllers down.
  const fs::path leaf = *cgroup / "referee";
  ::mkdir(leaf.c_str(), 0755);
  if (!put(leaf / "cgroup.procs", "0") || !put(*cgroup / "cgroup.subtree_control", "+memory +pids"))
    return std::nullopt;
  return cgroup;
}

// A tree's init outlives its last report by a moment, and keeps the cgroup busy until then.
void remove_when_empty(const fs::path& cgroup) {
  static std::mutex mutex;
  static std::vector<fs::path> busy;
  const std::lock_guard lock(mutex);
  busy.push_back(cgroup);
  std::erase_if(busy, [](const fs::path& path) { return ::rmdir(path.c_str()) == 0 || errno != EBUSY; });
}

}  // namespace

const std::optional<fs::path>& delegated_cgroup() {
  static const std::optional<fs::path> cgroup = claim();
  return cgroup;
}

Cgroup::Cgroup(const fs::path& parent, const ResourceLimits& resources) {
  static std::atomic<std::uint64_t> made{0};
  path_ = parent / fmt::format("tree-{}-{}", ::getpid(), ++made);
  make_folders(path_);
  if (!put(path_ / "memory.max", std::to_string(resources.memory + resources.scratch + kOverhead)) ||
      !put(path_ / "pids.max", std::to_string(resources.threads + 2))) {
    const int cause = errno;
    remove_when_empty(path_);
    throw_host_error("set the limits of the cgroup", path_.string(), cause);
  }
  // The file is missing on a kernel without swap.
  put(path_ / "memory.swap.max", "0");
  folder_ = open_file(path_, O_RDONLY | O_DIRECTORY);
}

Cgroup::~Cgroup() { remove_when_empty(path_); }

bool Cgroup::ran_out_of_memory() const {
  const std::string events = try_read_file(path_ / "memory.events").value_or("");
  return contains(events, "\noom ") && !contains(events, "\noom 0\n");
}

}  // namespace liga::sandbox
