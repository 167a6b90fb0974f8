#include <fcntl.h>
#include <linux/capability.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>

#include "helper/confiner.hpp"
#include "helper/landlock/file_calls.hpp"
#include "helper/landlock/process_calls.hpp"
#include "helper/landlock/ruleset.hpp"
#include "helper/landlock/socket_calls.hpp"
#include "helper/process_group.hpp"
#include "protocol/call_kinds.hpp"

namespace liga::sandbox::helper {
namespace {

// Fails unless init can list its children, take leases and read a child's memory, each of which a host may forbid.
void try_supervising(const Request& request) {
  request.require(SetupStep::supervision, ::access("/proc/thread-self/children", R_OK));
  char byte = 0;
  const Descriptor leases(::open("/proc/sys/fs/leases-enable", O_RDONLY | O_CLOEXEC));
  const bool has_no_leases = ::read(leases.get(), &byte, 1) == 1 && byte == '0';
  errno = EPERM;
  request.require(SetupStep::supervision, has_no_leases ? -1 : 0);
  const pid_t child = request.require(SetupStep::process, ::fork());
  if (child == 0) ::_exit(::raise(SIGSTOP));
  const Call call{.thread = child, .arguments = {reinterpret_cast<std::uint64_t>(&byte)}};
  const auto bytes = std::as_writable_bytes(std::span(&byte, 1));
  const int error = call.read(0, bytes) && call.write(0, bytes) ? 0 : errno;
  ::kill(child, SIGKILL);
  ::waitpid(child, nullptr, 0);
  errno = error;
  request.require(SetupStep::supervision, -error);
}

// Confines trees with no namespace and no privilege. They run as Liga's own user, so init stands between them and all
// that this user could reach. Landlock holds for init too, and a mistake in init's answers opens no file to a program.
class LandlockConfiner final : public Confiner {
 public:
  explicit LandlockConfiner(const Request& request) : request_(request), group_(request) {}

  // Root gets no capability back when it executes a program, as restrict_to_plan() forbids new privileges.
  void shed_privileges() override {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
    request_.require(SetupStep::user, ::syscall(SYS_capset, &header, none.data()));
  }

  void hide_files() override {
    const Plan& plan = request_.plan;
    if (plan.root == Root::own) request_.require(SetupStep::scratch, ::mkdir(plan.scratch.source.c_str(), 0700));
    // A write past the scratch folder's size is to fail, and not to end the program.
    (void)std::signal(SIGXFSZ, SIG_IGN);
    restrict_to_plan(request_, ProcAccess::reading);
    view_.emplace(request_);
    if (plan.command.empty()) try_supervising(request_);
  }

  void open_network() override { sockets_.emplace(request_); }
  void confine_launcher() override { restrict_to_plan(request_, ProcAccess::none); }
  int gather_tree(pid_t program) override { return group_.make_leader(program); }

  Answer supervise(const Call& call, pid_t program) override {
    if (is_among(kSocketCalls, call.number)) return sockets_ ? sockets_->answer(call) : Answer::failure(EACCES);
    if (!files_) {
      files_.emplace(request_.plan, *view_, program);
      processes_.emplace(request_.plan, program);
    }
    return is_among(kFileCalls, call.number) ? files_->answer(call) : processes_->answer(call);
  }

  int enforce_limits() override { return files_ ? files_->quota().enforce() : -1; }

  // The kernel signals a group in one step, so no process that is being forked escapes.
  void signal_tree(pid_t program, int signal) override {
    if (program != 0) ::kill(-program, signal);
  }

  bool clear_traces() override {
    files_.reset();
    if (request_.plan.root == Root::empty) return true;
    const std::string& scratch = request_.plan.scratch.source;
    std::error_code error;
    std::filesystem::remove_all(scratch, error);
    return !error && ::mkdir(scratch.c_str(), 0700) == 0;
  }

 private:
  const Request& request_;
  ProcessGroup group_;
  std::optional<FileView> view_;
  std::optional<FileCalls> files_;  // files_ and processes_ last for one tree
  std::optional<ProcessCalls> processes_;
  std::optional<SocketCalls> sockets_;
};

}  // namespace

std::unique_ptr<Confiner> confine_by_landlock(const Request& request) {
  return std::make_unique<LandlockConfiner>(request);
}

}  // namespace liga::sandbox::helper
