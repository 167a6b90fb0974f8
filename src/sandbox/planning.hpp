#pragma once

#include "liga/sandbox/job.hpp"
#include "profile.hpp"
#include "protocol/plan.hpp"

namespace liga::sandbox {

// Holds the range of users that root may run trees as. The range is empty for an ordinary user.
struct SpareUsers {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};
const SpareUsers& spare_users();

// Fills in all of the plan but its filter and rules. Without namespaces, init makes the scratch folder in
// `host_folder`. Throws LastingHostError for a path that no sandbox can show.
Plan plan_for(const Job& job, const Profile& profile, Confinement confinement, const fs::path& host_folder);

// Puts the folders in place of {files} and {scratch}.
std::string expand(std::string_view text, const fs::path& files, const fs::path& scratch);

bool is_within(const fs::path& path, const fs::path& folder);

}  // namespace liga::sandbox
