#pragma once

#include "helper_protocol.hpp"
#include "liga/sandbox/job.hpp"
#include "profile.hpp"

namespace liga::sandbox {

// Holds the range of users that root may run trees as. The range is empty for an ordinary user.
struct SpareUsers {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};
const SpareUsers& spare_users();

// Fills in all of the plan but its filter. Throws LastingHostError for a path that no sandbox can show.
Plan plan_sandboxed(const Job& job, const Profile& profile);
Plan plan_unprotected(const Job& job, const fs::path& scratch);

// Puts the folders in place of {files} and {scratch}.
std::string expand(std::string_view text, const fs::path& files, const fs::path& scratch);

bool is_within(const fs::path& path, const fs::path& folder);

}  // namespace liga::sandbox
