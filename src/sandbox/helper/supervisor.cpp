#include "helper/supervisor.hpp"

#include <poll.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include "protocol/call_kinds.hpp"

namespace liga::sandbox::helper {
namespace {

constexpr std::size_t kMostUnlistedCalls = 12;

const Plan::Rule* rule_for(const Plan& plan, const Call& call) {
  const auto holds = [&](const Plan::Rule::Condition& each) { return each.holds_for(call.arguments[each.argument]); };
  const auto found = std::ranges::find_if(plan.rules, [&](const Plan::Rule& rule) {
    return rule.call == call.number && std::ranges::all_of(rule.conditions, holds);
  });
  return found == plan.rules.end() ? nullptr : &*found;
}

}  // namespace

void Supervisor::run(AncillaryData descriptors) {
  launcher_.begin(std::move(descriptors));
  for (;;) {
    std::array<pollfd, 3> events{{{has_started_ ? request_.control.get() : launcher_.start_event(), POLLIN},
                                  {launcher_.listener().get(), POLLIN},
                                  {has_started_ && !has_ended_ ? request_.child_signals : -1, POLLIN}}};
    const int timeout = has_started_ && !has_ended_ ? confiner_.enforce_limits() : -1;
    if (TEMP_FAILURE_RETRY(::poll(events.data(), events.size(), timeout)) < 0) return;
    if (events[0].revents != 0 && !has_started_) {
      report_start();
    } else if (events[0].revents != 0 && !run_command()) {
      return;
    }
    if ((events[1].revents & POLLIN) != 0) answer_call();
    if (events[2].revents != 0) reap_ended();
  }
}

std::int64_t Supervisor::kill_and_reap() {
  std::int64_t peak_kib = 0;
  for (pid_t program = launcher_.program();;) {
    confiner_.signal_tree(program, SIGKILL);
    siginfo_t child{};
    rusage usage{};
    if (::syscall(SYS_waitid, P_ALL, 0, &child, WEXITED | __WALL, &usage) != 0) return peak_kib;
    peak_kib = std::max<std::int64_t>(peak_kib, usage.ru_maxrss);
    if (child.si_pid != program) continue;
    program = 0;
    // The program may have been ending by itself already.
    if (!has_ended_ && (child.si_code == CLD_EXITED || child.si_status != SIGKILL)) report_end(child, usage);
  }
}

void Supervisor::report_start() {
  const InitReport report = launcher_.finish();
  has_started_ = report.kind == InitReport::Kind::started;
  if (!has_started_ || request_.plan.confinement != Confinement::namespaces) {
    request_.send(report);
    if (!has_started_) ::_exit(1);
    return;
  }
  // The kernel translates the id into Liga's namespace.
  const bool is_sent = send_message_about(request_.control.get(), std::as_bytes(std::span(&report, 1)), report.code);
  request_.require(SetupStep::process, is_sent ? 0 : -1);
}

// Returns false if the tree is to be killed.
bool Supervisor::run_command() {
  InitCommand command{};
  if (::read(request_.control.get(), &command, sizeof command) <= 0 || command == InitCommand::kill) return false;
  confiner_.signal_tree(launcher_.program(), command == InitCommand::stop ? SIGSTOP : SIGCONT);
  request_.send({InitReport::Kind::acknowledged});
  return true;
}

void Supervisor::answer_call() {
  const std::optional<Call> call = receive_call(launcher_.listener());
  if (!call) return;
  const auto answer = [&](const Answer& given) { send_answer(launcher_.listener(), *call, given); };
  if (launcher_.take_own_call(*call)) return answer(Answer::left_to_kernel());
  const Plan::Rule* rule = rule_for(request_.plan, *call);
  if (rule == nullptr) {
    report_unlisted(*call);
    answer(Answer::failure(ENOSYS));
  } else if (rule->action == Plan::Rule::Action::end_tree) {
    request_.send({.kind = InitReport::Kind::call_blocked, .code = call->number});
    confiner_.signal_tree(launcher_.program(), SIGKILL);
  } else if (rule->action == Plan::Rule::Action::supervise) {
    answer(confiner_.supervise(*call, launcher_.program()));
  } else {
    answer(Answer::failure(rule->error));
  }
}

void Supervisor::report_unlisted(const Call& call) {
  const int argument = command_argument_of(call.number);
  const std::pair unlisted(call.number, argument < 0 ? 0 : static_cast<std::uint32_t>(call.arguments[argument]));
  if (unlisted_.size() == kMostUnlistedCalls || std::ranges::count(unlisted_, unlisted) != 0) return;
  unlisted_.push_back(unlisted);
  request_.send({.kind = InitReport::Kind::call_unlisted, .code = call.number, .command = unlisted.second});
}

// Reaps orphans. The program itself stays a zombie, so that its clock can still be read and its id is not reused.
void Supervisor::reap_ended() {
  signalfd_siginfo signal{};
  [[maybe_unused]] const ssize_t size = ::read(request_.child_signals, &signal, sizeof signal);
  for (;;) {
    siginfo_t child{};
    rusage usage{};
    ::syscall(SYS_waitid, P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT | __WALL, &usage);
    if (child.si_pid == 0) return;
    if (child.si_pid == launcher_.program()) {
      confiner_.signal_tree(child.si_pid, SIGKILL);
      return report_end(child, usage);
    }
    ::waitpid(child.si_pid, nullptr, __WALL);
  }
}

void Supervisor::report_end(const siginfo_t& child, const rusage& usage) {
  const auto kind = child.si_code == CLD_EXITED ? InitReport::Kind::exited : InitReport::Kind::signalled;
  request_.send({.kind = kind, .code = child.si_status, .amount = usage.ru_maxrss});
  has_ended_ = true;
}

}  // namespace liga::sandbox::helper
