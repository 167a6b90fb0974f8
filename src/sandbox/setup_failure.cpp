#include "setup_failure.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <map>
#include <system_error>

#include "liga/core/files.hpp"
#include "liga/core/text.hpp"
#include "planning.hpp"

namespace liga::sandbox {
namespace {

std::string action_of(SetupStep step, const std::string& path) {
  static const std::map<SetupStep, std::string> actions = {
      {SetupStep::namespaces, "create the sandbox's namespaces"},
      {SetupStep::user_map, "map the user into the sandbox's user namespace"},
      {SetupStep::mounts, "mount the sandbox's root"},
      {SetupStep::proc, "mount a private /proc in the sandbox"},
      {SetupStep::change_root, "enter the sandbox's root"},
      {SetupStep::copy, "copy the program's files into its sandbox"},
      {SetupStep::network, "make the sandbox's own network"},
      {SetupStep::limits, "set the sandbox's resource limits"},
      {SetupStep::user, "give up root in the sandbox"},
      {SetupStep::filter, "install the sandbox's system-call filter"}};
  if (step == SetupStep::bind) return "show " + path + " in the sandbox";
  return actions.contains(step) ? actions.at(step) : "start a process";
}

bool sysctl_is(const char* name, std::string_view value) {
  return trim(try_read_file(fs::path("/proc/sys") / name).value_or("")) == value;
}

// Returns whether `code` is how a kernel, a container or a security module forbids that step.
bool is_forbidden_by_host(SetupStep step, int code) {
  if (code == EPERM || code == ENOSYS) return true;
  if (step == SetupStep::bind || step == SetupStep::copy) return false;
  return code == EACCES || code == EINVAL || (code == ENOSPC && step == SetupStep::namespaces) ||
         (code == EROFS && step == SetupStep::user_map);
}

std::string remedy_for(SetupStep step, int code) {
  const bool ordinary_user = spare_users().count == 0;
  if (code == ENOSYS || (code == EINVAL && step != SetupStep::user)) {
    return "Liga needs Linux 5.14 or later, with namespaces and seccomp";
  }
  if (code == ENOSPC) {
    return "A limit on namespaces is used up or set to 0: raise user.max_user_namespaces and the others that "
           "`sysctl user` lists";
  }
  if (ordinary_user && sysctl_is("kernel/apparmor_restrict_unprivileged_userns", "1")) {
    return "AppArmor keeps ordinary programs from using user namespaces: install the profile in docs/security.md";
  }
  if (ordinary_user && sysctl_is("kernel/unprivileged_userns_clone", "0")) {
    return "Set kernel.unprivileged_userns_clone=1 with sysctl, or run Liga as root";
  }
  if (step == SetupStep::proc) {
    return "A container hides parts of /proc: start it with `--security-opt systempaths=unconfined`";
  }
  return "A container, a chroot or a service's hardening forbids it. Start a container with `--privileged`, take "
         "RestrictNamespaces= out of the service, or run Liga on the host or in a virtual machine";
}

}  // namespace

void throw_setup_failure(SetupStep step, int code, const std::string& path) {
  if (step == SetupStep::execute && code == EACCES) {
    throw LastingHostError(
        fmt::format("cannot run {}: permission denied. Every user must be able to run it and to enter its shown "
                    "folder, on a file system that is not mounted noexec. "
                    "Built programs are kept under XDG_CACHE_HOME",
                    path));
  }
  if (step == SetupStep::execute) throw_host_error("run " + path, code);
  if (!is_forbidden_by_host(step, code)) throw_host_error(action_of(step, path), code);
  throw LastingHostError(
      fmt::format("cannot {}: {}. {}. `liga doctor` lists what works here; `--sandbox off` plays with no "
                  "protection, and is only for programs that you trust",
                  action_of(step, path), std::generic_category().message(code), remedy_for(step, code)));
}

}  // namespace liga::sandbox
