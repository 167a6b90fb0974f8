#pragma once

#include <memory>
#include <set>
#include <string>

#include "liga/sandbox/job.hpp"
#include "profile.hpp"

namespace liga::sandbox {

// Holds a profile's rules, compiled by libseccomp. A call that no rule covers fails with ENOSYS, so that a library
// falls back on an older call, and init reports it. A filter never changes, so any thread may use it.
class SyscallFilter {
 public:
  // Compiles the filter once for each profile and limit. Throws UsageError for an invalid rule.
  static std::shared_ptr<const SyscallFilter> of(const Profile& profile, std::uint64_t memory);

  SyscallFilter(const Profile& profile, std::uint64_t memory);

  [[nodiscard]] const std::string& code() const { return code_; }
  [[nodiscard]] const std::vector<Plan::FatalRule>& fatal_rules() const { return fatal_rules_; }
  // Returns the ending of a tree whose call number `call` was blocked by this filter.
  [[nodiscard]] Ending ending_for(int call) const;

 private:
  std::string code_;
  std::vector<Plan::FatalRule> fatal_rules_;
  std::set<int> memory_calls_;
};

// Returns the rule of config/sandbox.jsonc that would cover a call, such as "statfs" or "ioctl 1=0x5421".
std::string rule_for_call(int call, std::uint32_t command);

}  // namespace liga::sandbox
