#include "liga/sandbox/processor_share.hpp"

#include <algorithm>
#include <sstream>

#include "liga/core/files.hpp"
#include "liga/core/text.hpp"

namespace liga::sandbox {
namespace {

struct ProcessorQuota {
  double share = 0;
  fs::path statistics;
};

// Version 2 has both numbers in one file, and version 1 has a file for each. Neither "max" nor -1 is a limit.
std::optional<double> share_in(const fs::path& cgroup) {
  const auto text_of = [&](const char* name) { return try_read_file(cgroup / name).value_or(""); };
  std::istringstream numbers(text_of("cpu.max") + text_of("cpu.cfs_quota_us") + text_of("cpu.cfs_period_us"));
  double quota = 0;
  double period = 0;
  return numbers >> quota >> period && quota > 0 ? std::optional(quota / period) : std::nullopt;
}

// A container may see its own cgroup at the top of the mount, and not under its path, so every level is looked at.
std::optional<ProcessorQuota> find_tightest_quota() {
  std::optional<ProcessorQuota> tightest;
  const std::string list = try_read_file("/proc/self/cgroup").value_or("");
  for (const std::string_view line : split(list, '\n')) {
    const std::vector<std::string_view> fields = split(line, ':');
    if (fields.size() < 3 || (!fields[1].empty() && std::ranges::count(split(fields[1], ','), "cpu") == 0)) continue;
    const fs::path mount = fields[1].empty() ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu";
    for (fs::path path = fs::path(line.substr(line.find(":/") + 1)).relative_path();; path = path.parent_path()) {
      const std::optional<double> share = share_in(mount / path);
      if (share && (!tightest || *share < tightest->share)) tightest = {*share, mount / path / "cpu.stat.local"};
      if (path.empty()) break;
    }
  }
  return tightest;
}

const std::optional<ProcessorQuota>& tightest_quota() {
  static const std::optional<ProcessorQuota> quota = find_tightest_quota();
  return quota;
}

}  // namespace

std::optional<double> processor_share() {
  return tightest_quota() ? std::optional(tightest_quota()->share) : std::nullopt;
}

// The figure in cpu.stat would leave out a limit on a cgroup further up, which Podman sets and a container cannot see.
std::optional<std::chrono::nanoseconds> throttled_time() {
  if (!tightest_quota()) return std::chrono::nanoseconds();
  std::istringstream lines(try_read_file(tightest_quota()->statistics).value_or(""));
  std::string name;
  for (std::int64_t figure = 0; lines >> name >> figure;) {
    if (name == "throttled_usec") return std::chrono::microseconds(figure);
    if (name == "throttled_time") return std::chrono::nanoseconds(figure);
  }
  return std::nullopt;
}

}  // namespace liga::sandbox
