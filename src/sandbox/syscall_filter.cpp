#include "syscall_filter.hpp"

#include <fmt/core.h>
#include <seccomp.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstdlib>
#include <mutex>

#include "liga/core/byte_source.hpp"
#include "liga/core/text.hpp"

namespace liga::sandbox {
namespace {

constexpr const char* kCompiling = "compile a system-call filter";

// Holds a rule with one value for each of its conditions.
struct ExpandedRule {
  int call = 0;
  std::vector<scmp_arg_cmp> conditions;
};

class RuleReader {
 public:
  RuleReader(const std::string& text, std::uint64_t memory) : text_(text), memory_(memory) {}

  // Returns no cases for a call that this processor does not have, such as `open` on ARM.
  [[nodiscard]] std::vector<ExpandedRule> cases() const {
    const std::vector<std::string_view> words = split(text_, ' ');
    const int call = seccomp_syscall_resolve_name(text_.substr(0, text_.find(' ')).c_str());
    if (call == __NR_SCMP_ERROR) fail("there is no such system call");
    if (call < 0) return {};
    std::vector<ExpandedRule> cases = {{call}};
    for (std::size_t i = 1; i < words.size(); ++i) {
      std::vector<ExpandedRule> narrowed;
      for (const scmp_arg_cmp& condition : alternatives(words[i])) {
        for (const ExpandedRule& wider : cases) narrowed.emplace_back(wider).conditions.push_back(condition);
      }
      cases = std::move(narrowed);
    }
    return cases;
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw UsageError(fmt::format("sandbox.jsonc, rule \"{}\": {}", text_, cause));
  }

 private:
  [[nodiscard]] std::uint64_t number(std::string_view word) const {
    if (word == "memory") return memory_;
    const std::string digits(word);
    char* end = nullptr;
    const std::uint64_t value = std::strtoull(digits.c_str(), &end, 0);
    if (digits.empty() || *end != '\0') fail("'" + digits + "' is not a number");
    return value;
  }

  [[nodiscard]] std::vector<scmp_arg_cmp> alternatives(std::string_view word) const {
    if (word.size() < 3 || word[0] < '0' || word[0] > '5') fail("a condition starts with an argument's number, 0 to 5");
    const auto argument = static_cast<unsigned>(word[0] - '0');
    word.remove_prefix(1);
    if (word.starts_with("<=")) return {{argument, SCMP_CMP_LE, number(word.substr(2))}};
    if (word.starts_with("!=")) return {{argument, SCMP_CMP_NE, number(word.substr(2))}};
    if (word.starts_with('>')) return {{argument, SCMP_CMP_GT, number(word.substr(1))}};
    const std::size_t equals = word.find('=');
    if (equals == std::string_view::npos || (equals > 0 && word[0] != '&')) fail("expected =, &MASK=, !=, <= or >");
    std::vector<scmp_arg_cmp> all;
    for (const std::string_view value : split(word.substr(equals + 1), ',')) {
      all.push_back(
          equals == 0 ? scmp_arg_cmp{argument, SCMP_CMP_EQ, number(value)}
                      : scmp_arg_cmp{argument, SCMP_CMP_MASKED_EQ, number(word.substr(1, equals - 1)), number(value)});
    }
    return all;
  }

  const std::string& text_;
  std::uint64_t memory_;
};

std::uint32_t seccomp_action(CallAction action) {
  if (action == CallAction::allow) return SCMP_ACT_ALLOW;
  return SCMP_ACT_ERRNO(action == CallAction::refuse ? EACCES : action == CallAction::absent ? ENOSYS : 0);
}

Plan::FatalRule fatal_rule_for(int call, const std::vector<scmp_arg_cmp>& conditions) {
  using enum Plan::FatalRule::Condition::Test;
  Plan::FatalRule rule{call};
  for (const auto& [argument, test, first, second] : conditions) {
    Plan::FatalRule::Condition& condition = rule.conditions.emplace_back();
    condition = {static_cast<std::uint8_t>(argument),
                 test == SCMP_CMP_NE   ? unequal
                 : test == SCMP_CMP_LE ? at_most
                 : test == SCMP_CMP_GT ? above
                                       : equal,
                 first};
    if (test == SCMP_CMP_MASKED_EQ) condition = {condition.argument, equal, second & first, first};
  }
  return rule;
}

std::string name_of_call(int call) {
  const std::unique_ptr<char, void (*)(void*)> name(seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, call),
                                                    std::free);
  return name ? name.get() : std::to_string(call);
}

std::string export_code(scmp_filter_ctx context) {
  const Descriptor file(::memfd_create("filter", MFD_CLOEXEC));
  if (!file) throw_host_error(kCompiling, errno);
  if (const int error = seccomp_export_bpf(context, file.get())) throw_host_error(kCompiling, -error);
  return read_all(source_of_file(file.get()));
}

}  // namespace

std::shared_ptr<const SyscallFilter> SyscallFilter::of(const Profile& profile, std::uint64_t memory) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, std::uint64_t>, std::shared_ptr<const SyscallFilter>> compiled;
  const std::lock_guard lock(mutex);
  auto& filter = compiled[{profile.name, memory}];
  if (!filter) filter = std::make_shared<SyscallFilter>(profile, memory);
  return filter;
}

SyscallFilter::SyscallFilter(const Profile& profile, std::uint64_t memory) {
  const std::unique_ptr<void, void (*)(void*)> context(seccomp_init(SCMP_ACT_NOTIFY), seccomp_release);
  if (!context) throw LastingHostError(Message{"sandbox.old_seccomp"});
  seccomp_attr_set(context.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
  // A binary tree speeds each start, because the kernel runs a new filter once for every call number.
  seccomp_attr_set(context.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2);

  std::set<int> decided;  // calls that an earlier rule covers whole
  std::set<int> mentioned;
  // Init is suspended until the program has been executed, so it could not answer the calls that lead up to that.
  std::vector<CallRule> rules = profile.rules;
  for (const char* call : {"clock_gettime", "execve", "execveat", "exit", "exit_group"})
    rules.push_back({CallAction::absent, call});
  for (const CallRule& rule : rules) {
    const RuleReader reader(rule.text, memory);
    for (const auto& [call, conditions] : reader.cases()) {
      if (decided.contains(call) || (conditions.empty() && mentioned.contains(call))) continue;
      (conditions.empty() ? decided : mentioned).insert(call);
      if (rule.action == CallAction::memory) memory_calls_.insert(call);
      if (rule.action == CallAction::memory || rule.action == CallAction::forbid) {
        fatal_rules_.push_back(fatal_rule_for(call, conditions));
        continue;
      }
      const int error = seccomp_rule_add_array(context.get(), seccomp_action(rule.action), call,
                                               static_cast<unsigned>(conditions.size()), conditions.data());
      if (error != 0) reader.fail("it conflicts with an earlier rule for that call");
    }
  }
  code_ = export_code(context.get());
}

Ending SyscallFilter::ending_for(int call) const {
  if (memory_calls_.contains(call)) return {Ending::Cause::memory};
  return {Ending::Cause::forbidden, call, name_of_call(call)};
}

std::string rule_for_call(int call, std::uint32_t command) {
  const int argument = command_argument_of(call);
  return name_of_call(call) + (argument < 0 ? "" : fmt::format(" {}={:#x}", argument, command));
}

}  // namespace liga::sandbox
