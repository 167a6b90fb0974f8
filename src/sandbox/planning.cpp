#include "planning.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "liga/core/error.hpp"
#include "liga/core/text.hpp"

namespace liga::sandbox {
namespace {

// This range lies above those of systemd and /etc/subuid, and has one user for every possible process id.
constexpr SpareUsers kPreferredUsers{0x70000000, 1U << 22};
constexpr std::uint32_t kFewestUsers = 32768;

// Each thread's stack counts as data in full, and its heap takes this much address space.
constexpr std::uint64_t kThreadStack = 8 * kMiB;
constexpr std::uint64_t kThreadArena = 128 * kMiB;
constexpr std::uint64_t kDescriptors = 128;
// Programs that were written for a whole machine get this many descriptors.
constexpr std::uint64_t kUsualDescriptors = 1024;

SpareUsers find_spare_users() {
  if (::geteuid() != 0) return {};
  SpareUsers found;
  std::istringstream map(try_read_file("/proc/self/uid_map").value_or("0 0 4294967295"));
  for (std::uint64_t first = 0, outer = 0, count = 0; map >> first >> outer >> count;) {
    const std::uint64_t end = first + count;
    if (first <= kPreferredUsers.first && end >= kPreferredUsers.first + kPreferredUsers.count) return kPreferredUsers;
    // A container has only a short range of users, and `nobody` is at its top.
    if (count > kFewestUsers + 1024) found = {static_cast<std::uint32_t>(end - kFewestUsers - 16), kFewestUsers};
  }
  return found;
}

// The meter judges memory by what is resident. These limits apply between its readings, and are high enough that a bot
// is found to be over its limit before an allocation fails.
std::vector<Plan::Limit> limits_for(const ResourceLimits& resources, std::uint64_t descriptors) {
  const std::uint64_t data = 2 * resources.memory + resources.threads * kThreadStack + resources.reserve;
  return {{RLIMIT_DATA, data},
          {RLIMIT_AS, data + std::min<std::uint64_t>(resources.threads, 16) * kThreadArena},
          // The C library would make every thread's stack as large as a finite limit.
          {RLIMIT_STACK, RLIM_INFINITY},
          // Unlike a limit of 0, a limit of 1 also stops a handler such as systemd-coredump.
          {RLIMIT_CORE, 1},
          {RLIMIT_NOFILE, descriptors},
          {RLIMIT_SIGPENDING, 64},
          {RLIMIT_MEMLOCK, 0},
          {RLIMIT_MSGQUEUE, 0},
          {RLIMIT_NICE, 0},
          {RLIMIT_RTPRIO, 0}};
}

// An ordinary user cannot raise a hard limit.
void clamp_to_hard_limits(std::vector<Plan::Limit>& limits) {
  static const auto own = [] {
    std::array<rlimit, RLIMIT_NLIMITS> all{};
    for (std::size_t resource = 0; resource < all.size(); ++resource)
      ::getrlimit(static_cast<int>(resource), &all[resource]);
    return all;
  }();
  for (Plan::Limit& limit : limits) limit.most = std::min<std::uint64_t>(limit.most, own[limit.resource].rlim_max);
}

// Returns the path without dots, doubled slashes or a final slash.
fs::path plain_path(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

std::vector<fs::path> outermost_existing(std::vector<fs::path> paths) {
  std::ranges::transform(paths, paths.begin(), plain_path);
  std::ranges::sort(paths);
  std::vector<fs::path> kept;
  for (fs::path& path : paths) {
    std::error_code ignored;
    if ((kept.empty() || !is_within(path, kept.back())) && fs::exists(path, ignored)) kept.push_back(std::move(path));
  }
  return kept;
}

void expect_showable(const fs::path& path) {
  if (path.is_absolute() && path != "/" && path != "/dev" && !is_within(path, "/proc")) return;
  throw LastingHostError(Message{"sandbox.not_showable", {{"path", path.string()}}});
}

// A shown folder can be mounted inside the scratch folder, unless its name may be needed there or Liga is going to
// collect all that the folder holds.
bool displaces_scratch(const fs::path& path, const fs::path& scratch, const Job& job) {
  if (!is_within(path, scratch)) return false;
  std::error_code ignored;
  return path == scratch || job.keep_scratch ||
         fs::exists(job.files / *path.lexically_relative(scratch).begin(), ignored);
}

// Says where things are in a tree's root.
struct Layout {
  fs::path files = "/bot";
  fs::path scratch = "/tmp";
  std::vector<fs::path> shown;  // host paths, sorted; all exist, and none is inside another
};

// Shown folders keep their host paths, so the tree's own two folders move if they are in the way.
Layout layout_for(const Job& job, const Profile& profile) {
  if (profile.root == Root::empty) return {};
  std::vector<fs::path> wanted = profile.shown;
  wanted.insert(wanted.end(), job.shown.begin(), job.shown.end());
  Layout layout{.shown = outermost_existing(std::move(wanted))};
  for (const fs::path& path : layout.shown) {
    expect_showable(path);
    if (is_within(path, layout.files)) layout.files = "/liga-files";
    if (displaces_scratch(path, layout.scratch, job)) layout.scratch = "/liga-scratch";
  }
  return layout;
}

Plan plan_for(const Job& job, Root root, const fs::path& files, const fs::path& scratch) {
  Plan plan{.root = root, .files = files, .scratch = scratch};
  plan.folder = job.start == Job::Start::in_files ? files : scratch;
  for (const std::string& word : job.command) plan.command.push_back(expand(word, files, scratch));
  for (const std::string& entry : job.environment) plan.environment.push_back(expand(entry, files, scratch));
  if (root != Root::empty) {
    for (const std::string& name : job.linked)
      plan.links.push_back({scratch / fs::path(name).filename(), files / name});
  }
  return plan;
}

// Returns the scratch size that a copy of `folder` needs. A scratch folder may hold one more file for each 64 KiB.
std::uint64_t scratch_needed_for(const fs::path& folder) {
  std::uint64_t bytes = 0;
  std::uint64_t files = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error); !error && entry != decltype(entry)();
       entry.increment(error), ++files)
    bytes += 4 * kKiB + (entry->is_regular_file(error) ? entry->file_size(error) : 0);
  return std::max(bytes, files * 64 * kKiB);
}

// Links at the top, such as /lib to usr/lib, stay links. The sandbox's own devices are never replaced.
void show(Plan& plan, const fs::path& path) {
  std::error_code error;
  if (path.parent_path() == "/" && fs::is_symlink(path, error)) {
    plan.links.push_back({path, fs::read_symlink(path, error)});
  } else if (std::ranges::count(plan.binds, path.native(), &Plan::Path::inside) == 0) {
    plan.binds.push_back({path, path});
  }
}

}  // namespace

const SpareUsers& spare_users() {
  static const SpareUsers users = find_spare_users();
  return users;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::string expand(std::string_view text, const fs::path& files, const fs::path& scratch) {
  return replace_all(replace_all(text, "{files}", files.native()), "{scratch}", scratch.native());
}

Plan plan_sandboxed(const Job& job, const Profile& profile) {
  const Layout layout = layout_for(job, profile);
  Plan plan = plan_for(job, profile.root, layout.files, layout.scratch);
  plan.first_user = spare_users().first;
  plan.users = spare_users().count;
  plan.copy_files = profile.copy && profile.root != Root::empty;
  plan.limits = limits_for(job.resources, plan.copy_files ? kUsualDescriptors : kDescriptors);
  // In a user namespace, init counts towards the limit too.
  plan.limits.push_back({RLIMIT_NPROC, job.resources.threads + (plan.users == 0 ? 1 : 0)});
  clamp_to_hard_limits(plan.limits);
  if (profile.root == Root::empty) return plan;

  plan.proc = profile.proc;
  plan.hand_back_scratch = job.keep_scratch;
  plan.scratch_bytes = job.resources.scratch;
  plan.listen_port = static_cast<std::uint16_t>(job.listen_port);
  if (plan.copy_files) {
    plan.scratch_bytes += scratch_needed_for(job.files);
    plan.links.clear();
  }
  // A shared mapping of /dev/zero is memory that no limit counts. /dev/full reads the same and cannot be mapped.
  plan.binds = {{layout.files, job.files},
                {"/dev/null", "/dev/null"},
                {"/dev/zero", "/dev/full"},
                {"/dev/random", "/dev/urandom"},
                {"/dev/urandom", "/dev/urandom"}};
  for (const fs::path& path : layout.shown) show(plan, path);
  return plan;
}

Plan plan_unprotected(const Job& job, const fs::path& scratch) {
  Plan plan = plan_for(job, Root::host, job.files, scratch);
  if (!job.is_trusted) plan.limits = limits_for(job.resources, kDescriptors);
  clamp_to_hard_limits(plan.limits);
  return plan;
}

}  // namespace liga::sandbox
