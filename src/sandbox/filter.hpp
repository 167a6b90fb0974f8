#pragma once

#include <memory>
#include <set>
#include <string>

#include "liga/sandbox/job.hpp"
#include "profile.hpp"

namespace liga::sandbox {

// A profile's rules, compiled by libseccomp. A call that no rule covers fails with ENOSYS, so that a library falls
// back on an older one. Immutable.
class Filter {
 public:
  // Compiled once for each profile and limit. Any thread may ask. Throws UsageError for a rule that makes no sense.
  static std::shared_ptr<const Filter> of(const Profile& profile, std::uint64_t memory);

  Filter(const Profile& profile, std::uint64_t memory);

  [[nodiscard]] const std::string& code() const { return code_; }
  // What it means that the filter stopped call number `call`.
  [[nodiscard]] Ending ending_for(int call) const;

 private:
  std::string code_;
  std::set<int> memory_calls_;
};

}  // namespace liga::sandbox
