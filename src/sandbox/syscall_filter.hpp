#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "call_rules.hpp"
#include "liga/sandbox/job.hpp"
#include "profile.hpp"

namespace liga::sandbox {

// Holds a profile's rules, some compiled by libseccomp and the rest left to init. A call that no rule covers fails with
// ENOSYS, so that a library falls back on an older call, and init reports it. A filter never changes, so any thread may
// use it.
class SyscallFilter {
 public:
  // Compiles the filter once for each profile and limit. Throws UsageError for an invalid rule, and LastingHostError
  // for a call that Landlock cannot make safe.
  static std::shared_ptr<const SyscallFilter> of(const Profile& profile, std::uint64_t memory, Confinement confinement);

  SyscallFilter(const Profile& profile, std::uint64_t memory, Confinement confinement);

  [[nodiscard]] const std::string& code() const { return code_; }
  [[nodiscard]] const std::vector<Plan::Rule>& rules_for_init() const { return rules_for_init_; }
  // Returns whether the profile allows only calls whose effects end with the tree and its scratch folder.
  [[nodiscard]] bool leaves_no_trace() const { return leaves_no_trace_; }
  // Returns the ending of a tree whose call number `call` was blocked by this filter.
  [[nodiscard]] StopCause ending_for(int call) const;

 private:
  // Both of these leave to init what the kernel cannot decide. They return the case for the kernel, if there is one.
  std::optional<CallCase> share_allowed(const CallCase& allowed, const Profile& profile, const std::string& rule);
  std::optional<CallCase> share_refused(const CallCase& refused, CallAction action);

  Confinement confinement_;
  std::string code_;
  std::vector<Plan::Rule> rules_for_init_;
  std::set<int> memory_calls_;
  bool leaves_no_trace_ = true;
};

}  // namespace liga::sandbox
