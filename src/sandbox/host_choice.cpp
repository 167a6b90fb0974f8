#include "host_choice.hpp"

#include <atomic>

#include "helper_process.hpp"
#include "planning.hpp"
#include "protocol/ancillary_data.hpp"
#include "setup_failure.hpp"
#include "syscall_filter.hpp"

namespace liga::sandbox {
namespace {

std::atomic<const HostChoice*> made_choice = nullptr;

// Has an init set itself up and end without a tree. Returns why the host forbade that, if it did.
std::optional<Message> try_setup(Confinement confinement, const SendToHelper& send) {
  const TemporaryFolder folder(cache_folder());
  const Profile profile{.root = Root::own, .proc = true};
  Plan plan = plan_for({.files = folder.path()}, profile, confinement, folder.path());
  plan.filter = SyscallFilter::of(profile, 0, confinement)->code();
  Descriptor control;
  {
    const Descriptor theirs = make_control_socket(control);
    send_command(control, InitCommand::kill);
    send(plan, std::array{theirs.get()});
  }
  InitReport report;
  if (receive_message(control.get(), std::as_writable_bytes(std::span(&report, 1))).size <= 0)
    return Message{"sandbox.killed"};
  if (report.kind != InitReport::Kind::failed) return std::nullopt;
  const SetupFailure failure{report.step, report.code,
                             report.step == SetupStep::bind ? plan.binds.at(report.bind).source : ""};
  if (!is_forbidden_by_host(failure)) throw_setup_failure(failure, std::nullopt);
  return describe_forbidden(failure);
}

}  // namespace

const HostChoice& choose_for_host(const SendToHelper& send) {
  static const HostChoice choice = [&] {
    HostChoice tried{.namespace_failure = try_setup(Confinement::namespaces, send)};
    if (!tried.namespace_failure) return tried;
    tried.landlock_failure = try_setup(Confinement::landlock, send);
    if (!tried.landlock_failure) tried.confinement = Confinement::landlock;
    return tried;
  }();
  made_choice = &choice;
  return choice;
}

const HostChoice* host_choice() { return made_choice; }

}  // namespace liga::sandbox
