#include "liga/sandbox/host_check.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/utsname.h>

#include <cstring>

#include "cgroup.hpp"
#include "helper_process.hpp"
#include "host_choice.hpp"
#include "liga/sandbox/processor_share.hpp"
#include "liga/sandbox/tool_run.hpp"
#include "planning.hpp"

namespace liga::sandbox {
namespace {

HostFinding kernel() {
  utsname system{};
  ::uname(&system);
  if (::strverscmp(system.release, "5.14") >= 0)
    return {Message{"finding.kernel"}, HostFinding::State::present, verbatim(std::string("Linux ") + system.release)};
  return {Message{"finding.kernel"}, HostFinding::State::missing,
          Message{"finding.old_kernel", {{"release", std::string(system.release)}}}};
}

Message describe(const Profile& profile, Confinement confinement) {
  const Message root{profile.root == Root::empty ? "finding.empty_root"
                     : profile.proc              ? "finding.own_proc"
                                                 : "finding.own_root"};
  if (confinement == Confinement::landlock) return {"finding.by_landlock", {{"root", root}}};
  return {
      "finding.by_namespaces",
      {{"root", root}, {"user", Message{spare_users().count == 0 ? "finding.user_namespace" : "finding.own_user"}}}};
}

// Where namespaces fail and Landlock works, the lack of them stops nothing.
void add_ways_to_confine(Sandbox& sandbox, std::vector<HostFinding>& findings) {
  using enum HostFinding::State;
  const Message namespaces{"finding.namespaces"};
  try {
    sandbox.confinement();
  } catch (const Error& error) {
    findings.push_back({namespaces, missing, error.message()});
    return;
  }
  const HostChoice& choice = *host_choice();
  const Message in_use{"finding.in_use"};
  if (!choice.namespace_failure) return findings.push_back({namespaces, present, in_use});
  findings.push_back({namespaces, choice.landlock_failure ? missing : optional_missing, *choice.namespace_failure});
  findings.push_back(
      {verbatim("Landlock"), choice.landlock_failure ? missing : present, choice.landlock_failure.value_or(in_use)});
}

// The helper serves as the program: it is static, and exits at once when it has no socket.
HostFinding try_profile(Sandbox& sandbox, const Profile& profile, const fs::path& files) {
  HostFinding finding{Message{"finding.profile", {{"profile", profile.name}}}, HostFinding::State::missing};
  try {
    const Job job{.profile = profile.name, .command = {"{files}/probe"}, .files = files};
    if (run_tool(sandbox, job, {}).succeeded())
      return {finding.name, HostFinding::State::present, describe(profile, sandbox.confinement())};
    finding.detail = Message{"finding.probe_failed"};
  } catch (const Error& error) {
    finding.detail = error.message();
  }
  return finding;
}

HostFinding optional(Message name, bool present, Message use, Message remedy) {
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
  add_ways_to_confine(sandbox, findings);
  for (const auto& [name, profile] : profiles()) findings.push_back(try_profile(sandbox, profile, files));

  findings.push_back(optional(verbatim("cgroup v2"), delegated_cgroup().has_value(), Message{"finding.cgroup"},
                              Message{"finding.no_cgroup"}));
  const Descriptor schedstat(::open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC));
  findings.push_back(optional(Message{"finding.scheduler"}, read_thread_times(schedstat).has_value(),
                              Message{"finding.statistics"}, Message{"finding.no_statistics"}));
  if (const auto share = processor_share()) {
    findings.push_back({Message{"finding.share"}, HostFinding::State::present,
                        Message{"finding.share_of", {{"processors", fmt::format("{:.3g}", *share)}}}});
  }
  return findings;
}

}  // namespace liga::sandbox
