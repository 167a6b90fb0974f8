#include "liga/sandbox/host_check.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/utsname.h>

#include <cstring>

#include "cgroup.hpp"
#include "helper_process.hpp"
#include "liga/sandbox/tool_run.hpp"
#include "planning.hpp"

namespace liga::sandbox {
namespace {

HostFinding kernel() {
  utsname system{};
  ::uname(&system);
  if (::strverscmp(system.release, "5.14") >= 0)
    return {"kernel", HostFinding::State::present, fmt::format("Linux {}", system.release)};
  return {"kernel", HostFinding::State::missing,
          fmt::format("Linux {} is too old; 5.14 is the first that works", system.release)};
}

std::string describe(const Profile& profile) {
  const char* identity = spare_users().count == 0 ? "user namespace" : "a user of its own";
  if (profile.root == Root::empty) return fmt::format("{}, pid namespace, empty root, seccomp, limits", identity);
  return fmt::format("{}, pid, mount, network, IPC and UTS namespaces, {}seccomp, limits", identity,
                     profile.proc ? "private /proc, " : "");
}

// The helper serves as the program: it is static, and exits at once when it has no socket.
HostFinding try_profile(Sandbox& sandbox, const Profile& profile, const fs::path& files) {
  HostFinding finding{"sandbox for " + profile.name, HostFinding::State::missing};
  try {
    const Job job{.profile = profile.name, .command = {"{files}/probe"}, .files = files};
    if (run_tool(sandbox, job, {}).succeeded()) return {finding.name, HostFinding::State::present, describe(profile)};
    finding.detail = "an empty program did not run to its end; look at this profile's calls in sandbox.jsonc";
  } catch (const Error& error) {
    finding.detail = error.what();
  }
  return finding;
}

HostFinding optional(std::string name, bool present, std::string use, std::string remedy) {
  return {std::move(name), present ? HostFinding::State::present : HostFinding::State::optional_missing,
          present ? std::move(use) : std::move(remedy)};
}

}  // namespace

std::vector<HostFinding> examine_host() {
  std::vector<HostFinding> findings = {kernel()};
  const TemporaryFolder folder(cache_folder());
  const fs::path files = folder.path() / "files";
  make_folders(files);
  write_file(files / "probe", helper_image().front().content);
  for (const fs::path& path : {files, files / "probe"}) ::chmod(path.c_str(), 0755);
  Sandbox sandbox(Protection::on);
  for (const auto& [name, profile] : profiles()) findings.push_back(try_profile(sandbox, profile, files));

  findings.push_back(
      optional("cgroup v2", delegated_cgroup().has_value(), "limits kernel memory and whole trees too",
               "not delegated, so resource limits and the referee's watch bound memory. To add it, run "
               "Liga under `systemd-run --user --scope -p Delegate=yes`, or in a service with Delegate=yes"));
  const Descriptor schedstat(::open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC));
  findings.push_back(
      optional("scheduler statistics", read_thread_times(schedstat).has_value(),
               "clocks leave out time spent waiting for a processor",
               "the kernel lacks CONFIG_SCHED_INFO, so sleep is charged only while the bot's core is idle"));
  return findings;
}

}  // namespace liga::sandbox
