#include "call_rules.hpp"

#include <fmt/core.h>
#include <seccomp.h>

#include <cstdlib>
#include <memory>

#include "liga/core/text.hpp"
#include "protocol/call_kinds.hpp"

namespace liga::sandbox {
namespace {

using Condition = Plan::Rule::Condition;

// Returns the conditions of which `word` asks for one.
std::vector<Condition> alternatives_in(std::string_view word, const std::string& rule, std::uint64_t memory) {
  const auto number = [&](std::string_view text) -> std::uint64_t {
    if (text == "memory") return memory;
    const std::string digits(text);
    char* end = nullptr;
    const std::uint64_t value = std::strtoull(digits.c_str(), &end, 0);
    if (digits.empty() || *end != '\0') throw_bad_rule(rule, "'" + digits + "' is not a number");
    return value;
  };
  if (word.size() < 3 || word[0] < '0' || word[0] > '5')
    throw_bad_rule(rule, "a condition starts with an argument's number, 0 to 5");
  const auto argument = static_cast<std::uint8_t>(word[0] - '0');
  word.remove_prefix(1);
  if (word.starts_with("<=")) return {{argument, Condition::Test::at_most, number(word.substr(2))}};
  if (word.starts_with("!=")) return {{argument, Condition::Test::unequal, number(word.substr(2))}};
  if (word.starts_with('>')) return {{argument, Condition::Test::above, number(word.substr(1))}};
  const std::size_t equals = word.find('=');
  if (equals == std::string_view::npos || (equals > 0 && word[0] != '&'))
    throw_bad_rule(rule, "expected =, &MASK=, !=, <= or >");
  const std::uint64_t mask = equals == 0 ? Condition().mask : number(word.substr(1, equals - 1));
  std::vector<Condition> all;
  for (const std::string_view value : split(word.substr(equals + 1), ','))
    all.push_back({argument, Condition::Test::equal, number(value) & mask, mask});
  return all;
}

}  // namespace

std::vector<CallCase> cases_of(const std::string& rule, std::uint64_t memory) {
  const std::vector<std::string_view> words = split(rule, ' ');
  const int call = seccomp_syscall_resolve_name(rule.substr(0, rule.find(' ')).c_str());
  if (call == __NR_SCMP_ERROR) throw_bad_rule(rule, "there is no such system call");
  if (call < 0) return {};
  std::vector<CallCase> cases = {{call}};
  for (std::size_t i = 1; i < words.size(); ++i) {
    std::vector<CallCase> narrowed;
    for (const Condition& condition : alternatives_in(words[i], rule, memory)) {
      for (const CallCase& wider : cases) narrowed.emplace_back(wider).conditions.push_back(condition);
    }
    cases = std::move(narrowed);
  }
  return cases;
}

void throw_bad_rule(const std::string& rule, std::string_view cause) {
  throw UsageError(fmt::format("sandbox.jsonc, rule \"{}\": {}", rule, cause));
}

std::string name_of_call(int call) {
  const std::unique_ptr<char, void (*)(void*)> name(seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, call),
                                                    std::free);
  return name ? name.get() : std::to_string(call);
}

std::string rule_for_call(int call, std::uint32_t command) {
  const int argument = command_argument_of(call);
  return name_of_call(call) + (argument < 0 ? "" : fmt::format(" {}={:#x}", argument, command));
}

}  // namespace liga::sandbox
