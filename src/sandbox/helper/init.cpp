#include "helper/init.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>

#include <charconv>
#include <csignal>
#include <filesystem>

#include "helper/scratch_contents.hpp"
#include "helper/supervisor.hpp"

namespace liga::sandbox::helper {
namespace {

std::unique_ptr<Confiner> confiner_for(const Request& request) {
  if (request.plan.confinement == Confinement::namespaces) return confine_by_namespaces(request);
  return request.plan.confinement == Confinement::landlock ? confine_by_landlock(request) : leave_unconfined(request);
}

void prepare_folders(const Request& request, const Confiner& confiner) {
  const Plan& plan = request.plan;
  if (plan.root == Root::empty) return;
  fill_scratch(request, confiner.scratch_owner());
  const std::string& folder = plan.path_for_init(plan.starts_in_files ? plan.files : plan.scratch);
  request.require(SetupStep::change_root, ::chdir(folder.c_str()));
  if (!plan.hands_back_scratch) return;
  const Descriptor scratch(request.require(
      SetupStep::scratch, ::open(plan.path_for_init(plan.scratch).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)));
  request.send({InitReport::Kind::scratch}, std::array{scratch.get()});
}

// Returns the descriptors of the next InitCommand::start, or nothing if no tree is wanted any more.
std::optional<AncillaryData> await_start(Request& request) {
  pollfd event{request.control.get(), POLLIN};
  if (TEMP_FAILURE_RETRY(::poll(&event, 1, kLongestIdleInit.count())) <= 0) return std::nullopt;
  StartMessage start;
  AncillaryData message = receive_message(request.control.get(), std::as_writable_bytes(std::span(&start, 1)));
  if (message.size <= 0) return std::nullopt;
  if (start.command != InitCommand::start) {
    request.send({InitReport::Kind::finished});
    return std::nullopt;
  }
  errno = EMFILE;
  request.require(SetupStep::process, message.truncated ? -1 : 0);
  if (start.seed != 0) {
    // The launcher points at this text, so it is changed in place.
    std::string& variable = request.plan.environment.back();
    char* const end = variable.data() + variable.size();
    *std::to_chars(end - kSeedDigits, end, start.seed).ptr = '\0';
  }
  return message;
}

void run_trees(Request& request, Confiner& confiner, Launcher& launcher) {
  while (std::optional<AncillaryData> descriptors = await_start(request)) {
    prepare_folders(request, confiner);
    Supervisor supervisor(request, confiner, launcher);
    supervisor.run(std::move(*descriptors));
    const std::int64_t peak_kib = supervisor.kill_and_reap();
    // Shuts off whatever a tree could leave for the next one.
    const bool is_reusable = request.plan.is_reusable && confiner.clear_traces();
    request.send({.kind = InitReport::Kind::finished, .code = is_reusable ? 1 : 0, .amount = peak_kib});
    if (is_reusable) continue;
    // Liga may read the scratch folder until it closes the socket.
    for (char byte = 0; TEMP_FAILURE_RETRY(::read(request.control.get(), &byte, 1)) > 0;) continue;
    return;
  }
}

}  // namespace

void run_init(Request& request) {
  // Shuts off the helper's socket, on which any program could be started.
  ::close(kRequests);
  (void)std::signal(SIGCHLD, SIG_DFL);
  // Shuts off signals to a process group, which reach across pid namespaces.
  request.require(SetupStep::process, ::setpgid(0, 0));
  const std::unique_ptr<Confiner> confiner = confiner_for(request);
  // Shuts off root's powers.
  confiner->shed_privileges();
  // Shuts off the host's files.
  confiner->hide_files();
  // Gives a game over TCP a network that holds only the referee.
  if (request.plan.listen_port != 0) confiner->open_network();
  // Shuts off every system call that the profile does not list.
  Launcher launcher(request, *confiner);
  // Shuts off init's memory and socket from a program that runs as the same user.
  request.require(SetupStep::process, ::prctl(PR_SET_DUMPABLE, 0));

  run_trees(request, *confiner, launcher);
  // Liga removes a scratch folder on the host too, unless it has been killed.
  std::error_code ignored;
  if (!request.plan.scratch.source.empty()) std::filesystem::remove_all(request.plan.scratch.source, ignored);
  ::_exit(0);
}

}  // namespace liga::sandbox::helper
