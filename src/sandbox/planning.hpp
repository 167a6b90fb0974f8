#pragma once

#include "liga/sandbox/job.hpp"
#include "plan.hpp"
#include "profile.hpp"

namespace liga::sandbox {

// The users that root may run trees as. There are none for an ordinary user.
struct SpareUsers {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};
const SpareUsers& spare_users();

// Everything but the filter.
Plan plan_sandboxed(const Job& job, const Profile& profile);
Plan plan_unprotected(const Job& job, const fs::path& scratch);

// Puts the folders in place of {files} and {scratch}.
std::string expand(std::string_view text, const fs::path& files, const fs::path& scratch);

}  // namespace liga::sandbox
