#include "syscall_filter.hpp"

#include <seccomp.h>
#include <sys/mman.h>

#include <cerrno>
#include <csignal>
#include <mutex>

#include "liga/core/byte_source.hpp"
#include "protocol/call_kinds.hpp"

namespace liga::sandbox {
namespace {

constexpr const char* kCompiling = "compile a system-call filter";

// Init's launcher needs these, and cannot wait for init to answer them.
constexpr std::array kAlwaysAllowed = {"read", "write", "close", "clock_gettime", "exit", "exit_group"};

int error_for(CallAction action) {
  return action == CallAction::refuse ? EACCES : action == CallAction::absent ? ENOSYS : 0;
}

scmp_arg_cmp comparison_for(const Plan::Rule::Condition& condition) {
  using enum Plan::Rule::Condition::Test;
  if (condition.mask != Plan::Rule::Condition().mask)
    return {condition.argument, SCMP_CMP_MASKED_EQ, condition.mask, condition.value};
  const auto test = condition.test;
  return {condition.argument,
          test == unequal   ? SCMP_CMP_NE
          : test == at_most ? SCMP_CMP_LE
          : test == above   ? SCMP_CMP_GT
                            : SCMP_CMP_EQ,
          condition.value};
}

bool add_to_filter(scmp_filter_ctx context, CallAction action, const CallCase& added) {
  std::vector<scmp_arg_cmp> comparisons;
  std::ranges::transform(added.conditions, std::back_inserter(comparisons), comparison_for);
  return seccomp_rule_add_array(context,
                                action == CallAction::allow ? SCMP_ACT_ALLOW : SCMP_ACT_ERRNO(error_for(action)),
                                added.call, static_cast<unsigned>(comparisons.size()), comparisons.data()) == 0;
}

// Returns the condition under which a supervised call needs nothing of init, if there is one.
std::optional<Plan::Rule::Condition> when_unsupervised(int call) {
  if (call == SYS_rt_sigaction) return Plan::Rule::Condition{0, Plan::Rule::Condition::Test::unequal, SIGCHLD};
  // With an id of 0 these calls name only the caller, but kill names its group.
  const ProcessArgument* target = process_argument_of(call);
  if (target == nullptr || call == SYS_kill) return std::nullopt;
  Plan::Rule::Condition condition{static_cast<std::uint8_t>(target->argument)};
  if (target->names == ProcessArgument::Names::clock) condition.mask = 1U << 31;
  return condition;
}

// Two cases of one call stand side by side only if both have conditions, and those differ.
bool hides(const CallCase& earlier, const CallCase& later) {
  return earlier.call == later.call && (earlier.conditions.empty() || later.conditions.empty() || earlier == later);
}

bool is_self_contained(const CallCase& allowed) {
  static const std::vector<CallCase> cases = [] {
    std::vector<CallCase> all;
    for (const std::string& rule : self_contained_calls())
      std::ranges::move(cases_of(rule, 0), std::back_inserter(all));
    return all;
  }();
  return std::ranges::any_of(cases, [&](const CallCase& each) {
    return each.call == allowed.call && (each.conditions.empty() || each == allowed);
  });
}

std::string export_code(scmp_filter_ctx context) {
  const Descriptor file(::memfd_create("filter", MFD_CLOEXEC));
  if (!file) throw_host_error(kCompiling, errno);
  if (const int error = seccomp_export_bpf(context, file.get())) throw_host_error(kCompiling, -error);
  return read_all(source_of_file(file.get()));
}

}  // namespace

std::shared_ptr<const SyscallFilter> SyscallFilter::of(const Profile& profile, std::uint64_t memory,
                                                       Confinement confinement) {
  static std::mutex mutex;
  static std::map<std::tuple<std::string, std::uint64_t, Confinement>, std::shared_ptr<const SyscallFilter>> compiled;
  const std::lock_guard lock(mutex);
  auto& filter = compiled[{profile.name, memory, confinement}];
  if (!filter) filter = std::make_shared<SyscallFilter>(profile, memory, confinement);
  return filter;
}

SyscallFilter::SyscallFilter(const Profile& profile, std::uint64_t memory, Confinement confinement)
    : confinement_(confinement) {
  const std::unique_ptr<void, void (*)(void*)> context(seccomp_init(SCMP_ACT_NOTIFY), seccomp_release);
  if (!context) throw LastingHostError(Message{"sandbox.old_seccomp"});
  seccomp_attr_set(context.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
  // A binary tree speeds each new init, because the kernel runs a new filter once for every call number.
  seccomp_attr_set(context.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2);

  std::vector<CallRule> rules;
  rules.reserve(kAlwaysAllowed.size() + profile.rules.size());
  for (const char* call : kAlwaysAllowed) rules.push_back({CallAction::allow, call});
  rules.insert(rules.end(), profile.rules.begin(), profile.rules.end());
  std::vector<CallCase> taken;
  for (const CallRule& rule : rules) {
    for (const CallCase& each : cases_of(rule.text, memory)) {
      if (std::ranges::any_of(taken, [&](const CallCase& earlier) { return hides(earlier, each); })) continue;
      taken.push_back(each);
      const std::optional<CallCase> for_kernel =
          rule.action == CallAction::allow ? share_allowed(each, profile, rule.text) : share_refused(each, rule.action);
      if (for_kernel && !add_to_filter(context.get(), rule.action, *for_kernel))
        throw_bad_rule(rule.text, "it conflicts with an earlier rule for that call");
    }
  }
  code_ = export_code(context.get());
}

std::optional<CallCase> SyscallFilter::share_allowed(const CallCase& allowed, const Profile& profile,
                                                     const std::string& rule) {
  const bool is_on_socket = is_among(kSocketCalls, allowed.call);
  const bool is_supervised = process_argument_of(allowed.call) != nullptr || is_on_socket ||
                             is_among(kFileCalls, allowed.call) || is_among(kProcessCalls, allowed.call);
  const bool is_known = is_supervised || is_self_contained(allowed);
  leaves_no_trace_ = leaves_no_trace_ && is_known && !is_on_socket;
  if (confinement_ != Confinement::landlock) return allowed;
  if (!is_known)
    throw LastingHostError(Message{"sandbox.call_needs_namespaces", {{"profile", profile.name}, {"rule", rule}}});
  const std::optional<Plan::Rule::Condition> exception = when_unsupervised(allowed.call);
  if (!is_supervised || (exception && std::ranges::count(allowed.conditions, *exception) != 0)) return allowed;
  // A profile that has rules of its own for each signal has settled SIGCHLD already.
  if (allowed.call == SYS_rt_sigaction && !allowed.conditions.empty()) return allowed;
  rules_for_init_.push_back({allowed.call, allowed.conditions, Plan::Rule::Action::supervise});
  return exception && allowed.conditions.empty() ? std::optional(CallCase{allowed.call, {*exception}}) : std::nullopt;
}

std::optional<CallCase> SyscallFilter::share_refused(const CallCase& refused, CallAction action) {
  if (action == CallAction::memory) memory_calls_.insert(refused.call);
  const bool ends_tree = action == CallAction::memory || action == CallAction::forbid;
  if (!ends_tree && !is_among(kLauncherCalls, refused.call)) return refused;
  rules_for_init_.push_back({refused.call, refused.conditions,
                             ends_tree ? Plan::Rule::Action::end_tree : Plan::Rule::Action::return_error,
                             error_for(action)});
  return std::nullopt;
}

StopCause SyscallFilter::ending_for(int call) const {
  if (memory_calls_.contains(call)) return {StopCause::Cause::memory};
  return {StopCause::Cause::forbidden, call, name_of_call(call)};
}

}  // namespace liga::sandbox
