#pragma once

#include <vector>

#include "liga/sandbox/job.hpp"
#include "profile.hpp"

namespace liga::sandbox {

// Where things are in a tree's root.
struct Layout {
  fs::path files = "/bot";
  fs::path scratch = "/tmp";
  std::vector<fs::path> shown;  // each at its path on the host, in order; all exist, and none is inside another
};

// What the job and its profile show keeps its path, so the tree's own two folders move if they are in the way. Throws
// HostRefusal for a path that no sandbox can show.
Layout layout_for(const Job& job, const Profile& profile);

bool is_within(const fs::path& path, const fs::path& folder);

}  // namespace liga::sandbox
