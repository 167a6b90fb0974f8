#pragma once

#include <string>
#include <vector>

#include "protocol/plan.hpp"

namespace liga::sandbox {

// Describes the calls that one rule of config/sandbox.jsonc covers, with one value for each of its conditions.
struct CallCase {
  int call = 0;
  std::vector<Plan::Rule::Condition> conditions;

  bool operator==(const CallCase&) const = default;
};

// `memory` is the value of that word in a condition. Returns no cases for a call that this processor does not have,
// such as `open` on ARM. Throws UsageError for a mistake in the rule.
std::vector<CallCase> cases_of(const std::string& rule, std::uint64_t memory);

[[noreturn]] void throw_bad_rule(const std::string& rule, std::string_view cause);

std::string name_of_call(int call);
// Returns the rule that would cover a call, such as "statfs" or "ioctl 1=0x5421".
std::string rule_for_call(int call, std::uint32_t command);

}  // namespace liga::sandbox
