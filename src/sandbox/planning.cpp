#include "planning.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "liga/core/error.hpp"
#include "liga/core/text.hpp"
#include "protocol/init_messages.hpp"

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
          // The C library makes every thread's stack as large as a finite limit.
          {RLIMIT_STACK, resources.stack.value_or(RLIM_INFINITY)},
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

// Shown folders keep their host paths, so the tree's own two folders move if they are in the way. Without namespaces,
// the kernel must be able to find what a tree of several processes executes, so that tree gets the host's paths.
Layout layout_for(const Job& job, const Profile& profile, Confinement confinement, const fs::path& host_scratch) {
  if (profile.root == Root::empty) return {};
  Layout layout;
  if (confinement != Confinement::none) {
    std::vector<fs::path> wanted = profile.shown;
    wanted.insert(wanted.end(), job.shown.begin(), job.shown.end());
    layout.shown = outermost_existing(std::move(wanted));
  }
  for (const fs::path& path : layout.shown) {
    expect_showable(path);
    if (is_within(path, layout.files)) layout.files = "/liga-files";
    if (displaces_scratch(path, layout.scratch, job)) layout.scratch = "/liga-scratch";
  }
  if (confinement == Confinement::namespaces || !profile.forks) return layout;
  return {plain_path(job.files), host_scratch, std::move(layout.shown)};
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

void plan_limits(Plan& plan, const Job& job) {
  if (job.is_trusted) return;
  plan.threads = job.resources.threads;
  plan.limits = limits_for(job.resources, plan.copies_files ? kUsualDescriptors : kDescriptors);
  if (plan.confinement == Confinement::namespaces) {
    // Init's launcher runs as the tree's user, and in a user namespace its first thread does too.
    plan.limits.push_back({RLIMIT_NPROC, plan.threads + (plan.users == 0 ? 2 : 1)});
  } else if (plan.confinement == Confinement::landlock) {
    plan.limits.push_back({RLIMIT_FSIZE, plan.scratch_bytes});
  }
  clamp_to_hard_limits(plan.limits);
}

void plan_own_root(Plan& plan, const Job& job, const Profile& profile, const Layout& layout) {
  plan.proc = profile.proc;
  plan.hands_back_scratch = job.keep_scratch;
  plan.starts_in_files = job.start == Job::Start::in_files;
  plan.listen_port = static_cast<std::uint16_t>(job.listen_port);
  plan.copies_files = profile.copy;
  plan.scratch_bytes = job.resources.scratch + (profile.copy ? scratch_needed_for(job.files) : 0);
  if (!profile.copy) {
    for (const std::string& name : job.linked)
      plan.scratch_links.push_back({fs::path(name).filename(), layout.files / name});
  }
  if (plan.confinement == Confinement::none) return;
  // A shared mapping of /dev/zero is memory that no limit counts. /dev/full reads the same and cannot be mapped.
  plan.binds = {plan.files,
                {"/dev/null", "/dev/null"},
                {"/dev/zero", "/dev/full"},
                {"/dev/urandom", "/dev/urandom"},
                {"/dev/random", "/dev/urandom"}};
  for (const fs::path& path : layout.shown) show(plan, path);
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

Plan plan_for(const Job& job, const Profile& profile, Confinement confinement, const fs::path& host_folder) {
  const bool has_namespaces = confinement == Confinement::namespaces;
  const fs::path host_scratch = host_folder.empty() ? host_folder : host_folder / "scratch";
  const Layout layout = layout_for(job, profile, confinement, host_scratch);
  Plan plan{.confinement = confinement, .root = profile.root, .forks = profile.forks};
  if (has_namespaces) std::tie(plan.first_user, plan.users) = std::pair(spare_users().first, spare_users().count);
  for (const std::string& word : job.command) plan.command.push_back(expand(word, layout.files, layout.scratch));
  for (const std::string& entry : job.environment)
    plan.environment.push_back(expand(entry, layout.files, layout.scratch));
  if (job.seed != 0) plan.environment.push_back(std::string(kSeedVariable) + '=' + std::string(kSeedDigits, '0'));

  // With namespaces, a plan with an empty root names no program, so one init serves all static bots.
  if (profile.root == Root::own || !has_namespaces) plan.files = {layout.files, plain_path(job.files)};
  if (profile.root == Root::own) {
    plan.scratch = {layout.scratch, has_namespaces ? "" : host_scratch};
    if (!job.command.empty())
      plan.program = expand(job.command.front(), plan.path_for_init(plan.files), plan.path_for_init(plan.scratch));
    plan_own_root(plan, job, profile, layout);
  } else if (!has_namespaces) {
    plan.binds = {plan.files};
  }
  plan_limits(plan, job);
  // The clock would count the children of an earlier tree, and a new scratch folder would hide what is mounted in it.
  plan.is_reusable =
      !profile.forks && !job.keep_scratch && job.listen_port == 0 &&
      std::ranges::none_of(layout.shown, [&](const fs::path& path) { return is_within(path, layout.scratch); });
  return plan;
}

}  // namespace liga::sandbox
