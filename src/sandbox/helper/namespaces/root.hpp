#pragma once

#include "helper/request.hpp"

namespace liga::sandbox::helper {

// Moves init into a root that holds only what the plan names. All of it is read-only but the scratch folder, which
// `owner` gets unless that is 0.
void enter_own_root(const Request& request, uid_t owner);

// Mounts an empty scratch folder, which lives in memory and has the plan's size. Returns -1 with errno set if it fails.
int mount_scratch(const Plan& plan, const std::string& path, uid_t owner);

}  // namespace liga::sandbox::helper
