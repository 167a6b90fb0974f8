#include <fcntl.h>
#include <linux/netlink.h>
#include <linux/seccomp.h>
#include <net/if.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include "helper/helper.hpp"

namespace liga::sandbox::helper {
namespace {

constexpr std::size_t kMostUnlistedCalls = 12;

// No two live trees share a user, since no two live inits share a process id on the host.
uid_t choose_user(const Request& request) {
  if (request.plan.root == Root::host || request.plan.users == 0) return 0;
  std::array<char, 16> id{};
  request.require(SetupStep::user, ::readlink("/proc/self", id.data(), id.size() - 1));
  return request.plan.first_user + static_cast<uid_t>(std::strtoul(id.data(), nullptr, 10) % request.plan.users);
}

// Without a pid namespace, the children of each process that dies pass to init and are found on the next round.
void kill_children() {
  const Descriptor list(::open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC));
  std::array<char, 4096> text{};
  if (::read(list.get(), text.data(), text.size() - 1) <= 0) return;
  char* rest = text.data();
  // An id is whole only if a space follows it.
  for (long child = 0; (child = std::strtol(rest, &rest, 10)) > 0 && *rest == ' ';)
    ::kill(static_cast<pid_t>(child), SIGKILL);
}

class Supervisor {
 public:
  Supervisor(const Request& request, StartedProgram program) : request_(request), program_(std::move(program)) {}

  // Watches the program until Liga shuts its end of the socket or dies.
  void run() {
    std::array<pollfd, 3> events{{{request_.passed(kControl), POLLIN},
                                  {program_.notifications.get(), POLLIN},
                                  {request_.child_signals, POLLIN}}};
    while (TEMP_FAILURE_RETRY(::poll(events.data(), events.size(), -1)) > 0 &&
           (events[0].revents == 0 || run_command())) {
      if ((events[1].revents & POLLIN) != 0) {
        answer_filtered_call();
      } else if (events[1].revents != 0) {
        events[1].fd = -1;
      }
      if (events[2].revents != 0) report_end();
      if (end_reported_) events[2].fd = -1;
    }
  }

  void finish() {
    HelperReport report{HelperReport::Kind::finished};
    for (;;) {
      kill_all();
      siginfo_t child{};
      rusage usage{};
      if (::syscall(SYS_waitid, P_ALL, 0, &child, WEXITED | __WALL, &usage) != 0) break;
      report.amount = std::max<std::int64_t>(report.amount, usage.ru_maxrss);
      if (child.si_pid != program_.process) continue;
      program_reaped_ = true;
      // The program may have been ending by itself already.
      if (!end_reported_ && (child.si_code == CLD_EXITED || child.si_status != SIGKILL)) send_end(child, usage);
    }
    request_.send(report);
  }

 private:
  void signal_all(int signal) const {
    if (request_.plan.root != Root::host && ::getpid() == 1) {
      ::kill(-1, signal);
    } else if (!program_reaped_) {
      ::kill(-program_.process, signal);
    }
  }

  void kill_all() const {
    signal_all(SIGKILL);
    if (request_.plan.root == Root::host) kill_children();
  }

  // Carries out one StopCommand. Returns false at the socket's end.
  [[nodiscard]] bool run_command() const {
    StopCommand command{};
    if (::read(request_.passed(kControl), &command, sizeof command) <= 0) return false;
    signal_all(command == StopCommand::stop ? SIGSTOP : SIGCONT);
    request_.send({HelperReport::Kind::acknowledged});
    return true;
  }

  void answer_filtered_call() {
    seccomp_notif notification{};
    if (::ioctl(program_.notifications.get(), SECCOMP_IOCTL_NOTIF_RECV, &notification) != 0) return;
    const seccomp_data& call = notification.data;
    if (is_fatal(call)) {
      request_.send({.kind = HelperReport::Kind::call_blocked, .code = call.nr});
      return kill_all();
    }
    const int argument = command_argument_of(call.nr);
    const std::pair unlisted(call.nr, argument < 0 ? 0 : static_cast<std::uint32_t>(call.args[argument]));
    if (unlisted_.size() < kMostUnlistedCalls && std::ranges::count(unlisted_, unlisted) == 0) {
      unlisted_.push_back(unlisted);
      request_.send({.kind = HelperReport::Kind::call_unlisted, .code = call.nr, .command = unlisted.second});
    }
    seccomp_notif_resp response{.id = notification.id, .error = -ENOSYS};
    ::ioctl(program_.notifications.get(), SECCOMP_IOCTL_NOTIF_SEND, &response);
  }

  [[nodiscard]] bool is_fatal(const seccomp_data& call) const {
    const auto holds = [&](const Plan::FatalRule::Condition& each) { return each.holds_for(call.args[each.argument]); };
    return std::ranges::any_of(request_.plan.fatal_rules, [&](const Plan::FatalRule& rule) {
      return rule.call == call.nr && std::ranges::all_of(rule.conditions, holds);
    });
  }

  // Reaps orphans. The program itself stays a zombie, so that its clock can still be read and its id is not reused.
  void report_end() {
    signalfd_siginfo signal{};
    while (::read(request_.child_signals, &signal, sizeof signal) > 0) continue;
    for (;;) {
      siginfo_t child{};
      rusage usage{};
      ::syscall(SYS_waitid, P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT | __WALL, &usage);
      if (child.si_pid == 0) return;
      if (child.si_pid == program_.process) {
        kill_all();
        send_end(child, usage);
        return;
      }
      ::waitpid(child.si_pid, nullptr, __WALL);
    }
  }

  void send_end(const siginfo_t& child, const rusage& usage) {
    const auto kind = child.si_code == CLD_EXITED ? HelperReport::Kind::exited : HelperReport::Kind::signalled;
    request_.send({.kind = kind, .code = child.si_status, .amount = usage.ru_maxrss});
    end_reported_ = true;
  }

  const Request& request_;
  StartedProgram program_;
  std::vector<std::pair<int, std::uint32_t>> unlisted_;
  bool end_reported_ = false;
  bool program_reaped_ = false;
};

void report_start(const Request& request, const StartedProgram& program, const Descriptor& scratch) {
  const HelperReport report{.kind = HelperReport::Kind::started, .code = program.process, .amount = program.setup_ns};
  const auto message = std::as_bytes(std::span(&report, 1));
  const int control = request.passed(kControl);
  if (request.plan.root == Root::host) {
    send_message(control, message);
  } else {
    // The kernel translates the id into Liga's namespace.
    request.require(SetupStep::process, send_message_about(control, message, program.process) ? 0 : -1);
  }
  if (request.plan.hand_back_scratch) request.send({HelperReport::Kind::scratch}, std::array{scratch.get()});
}

// Files cannot be made, nor a process id sent, by a user that the namespace does not know.
void map_user(const Request& request) {
  const auto put = [&](const char* path, const std::string& text) {
    const Descriptor file(request.require(SetupStep::user_map, ::open(path, O_WRONLY | O_CLOEXEC)));
    request.require(SetupStep::user_map, ::write(file.get(), text.data(), text.size()));
  };
  // The user is not mapped to 0, so that the program loses the namespace's capabilities when it is executed.
  put("/proc/self/uid_map", "1000 " + std::to_string(request.outer_user) + " 1");
  put("/proc/self/setgroups", "deny");
  put("/proc/self/gid_map", "1000 " + std::to_string(request.outer_group) + " 1");
}

// Brings up the loopback device, listens on it, and hands Liga the socket. A socket stays in the namespace where it was
// made, whoever holds it.
void open_network(const Request& request) {
  const Descriptor listener(
      request.require(SetupStep::network, ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)));
  ifreq device{{"lo"}};
  device.ifr_flags = IFF_UP;
  request.require(SetupStep::network, ::ioctl(listener.get(), SIOCSIFFLAGS, &device));
  const sockaddr_in address{AF_INET, htons(request.plan.listen_port), {htonl(INADDR_LOOPBACK)}};
  request.require(SetupStep::network,
                  ::bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address));
  request.require(SetupStep::network, ::listen(listener.get(), 4));

  const Descriptor diagnostics(::socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, NETLINK_SOCK_DIAG));
  const std::array both{listener.get(), diagnostics.get()};
  request.send({HelperReport::Kind::network}, std::span(both).first(diagnostics ? 2 : 1));
}

}  // namespace

void run_init(Request& request) {
  const Plan& plan = request.plan;
  // Shuts off the helper's socket, on which any program could be started.
  ::close(kRequests);
  (void)std::signal(SIGCHLD, SIG_DFL);
  // Shuts off signals to a process group, which reach across pid namespaces.
  request.require(SetupStep::process, ::setpgid(0, 0));
  // Shuts off root's powers, and whatever the kernel keeps for each user.
  const uid_t user = choose_user(request);
  if (request.needs_user_namespace()) map_user(request);

  // Shuts off the host's files.
  Descriptor scratch;
  if (plan.root == Root::own) {
    scratch = enter_own_root(request, user);
  } else if (plan.root == Root::empty) {
    request.require(SetupStep::change_root, ::fchdir(kEmptyFolder));
    request.require(SetupStep::change_root, ::chroot("."));
  } else {
    request.require(SetupStep::process, ::prctl(PR_SET_CHILD_SUBREAPER, 1));
  }
  for (const Plan::Path& link : plan.links) {
    request.require(SetupStep::mounts, ::symlink(link.source.c_str(), link.inside.c_str()));
  }
  if (plan.root == Root::own) make_root_read_only(request);
  if (plan.copy_files) copy_folder(request, plan.files, plan.scratch, user);
  if (plan.listen_port != 0) open_network(request);
  if (plan.root != Root::empty) request.require(SetupStep::change_root, ::chdir(plan.folder.c_str()));
  // Shuts off init's memory and socket from a program that runs as the same user.
  request.require(SetupStep::process, ::prctl(PR_SET_DUMPABLE, 0));

  // Leaves the program only its three standard streams. All other descriptors are close-on-exec.
  for (const PassedDescriptor stream : {kInput, kOutput, kErrors}) {
    request.require(SetupStep::process, ::dup2(request.passed(stream), static_cast<int>(stream)));
    request.ancillary.descriptors[stream].close();
  }
  StartedProgram program = start_program(request, user);
  ::close_range(0, 2, 0);

  report_start(request, program, scratch);
  Supervisor supervisor(request, std::move(program));
  supervisor.run();
  supervisor.finish();
  ::_exit(0);
}

}  // namespace liga::sandbox::helper
