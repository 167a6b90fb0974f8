#include "setup_failure.hpp"

#include <cerrno>
#include <map>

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
      {SetupStep::landlock, "confine the sandbox with Landlock"},
      {SetupStep::supervision, "supervise a program's system calls"},
      {SetupStep::scratch, "make the sandbox's scratch folder"},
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

Message remedy_for(SetupStep step, int code) {
  if (step == SetupStep::landlock) return Message{"sandbox.remedy.landlock"};
  if (step == SetupStep::supervision) return Message{"sandbox.remedy.tracing"};
  const bool ordinary_user = spare_users().count == 0;
  if (code == ENOSYS || (code == EINVAL && step != SetupStep::user)) {
    return Message{"sandbox.remedy.kernel"};
  }
  if (code == ENOSPC) {
    return Message{"sandbox.remedy.limit"};
  }
  if (ordinary_user && sysctl_is("kernel/apparmor_restrict_unprivileged_userns", "1")) {
    return Message{"sandbox.remedy.apparmor"};
  }
  if (ordinary_user && sysctl_is("kernel/unprivileged_userns_clone", "0")) {
    return Message{"sandbox.remedy.sysctl"};
  }
  if (step == SetupStep::proc) {
    return Message{"sandbox.remedy.proc"};
  }
  return Message{"sandbox.remedy.container"};
}

}  // namespace

bool is_forbidden_by_host(const SetupFailure& failure) {
  const auto& [step, code, path] = failure;
  if (step == SetupStep::landlock) return code == ENOSYS || code == EOPNOTSUPP || code == EPERM || code == EACCES;
  if (step == SetupStep::execute || step == SetupStep::scratch) return false;
  if (code == EPERM || code == ENOSYS || (code == ENOENT && step == SetupStep::supervision)) return true;
  if (step == SetupStep::bind || step == SetupStep::copy) return false;
  return code == EACCES || code == EINVAL || (code == ENOSPC && step == SetupStep::namespaces) ||
         (code == EROFS && step == SetupStep::user_map);
}

Message describe_forbidden(const SetupFailure& failure) {
  return {"sandbox.forbidden",
          {{"action", action_of(failure.step, failure.path)},
           // The kernel reports a limit on namespaces as a full disk.
           {"cause", errno_message(failure.code == ENOSPC ? EPERM : failure.code)},
           {"remedy", remedy_for(failure.step, failure.code)}}};
}

void throw_setup_failure(const SetupFailure& failure, const std::optional<Message>& other_way) {
  const auto& [step, code, path] = failure;
  if (step == SetupStep::execute && code == EACCES)
    throw LastingHostError(Message{"sandbox.not_runnable", {{"path", path}}});
  if (step == SetupStep::execute) throw_host_error("run", path, code);
  if (!is_forbidden_by_host(failure)) throw_host_error(action_of(step, path), code);
  Message causes = describe_forbidden(failure);
  if (other_way) causes = {"sandbox.neither_way", {{"namespaces", causes}, {"landlock", *other_way}}};
  throw LastingHostError(Message{"sandbox.unavailable", {{"causes", causes}}});
}

}  // namespace liga::sandbox
