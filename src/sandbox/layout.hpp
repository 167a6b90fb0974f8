#pragma once

#include <vector>

#include "liga/sandbox/job.hpp"
#include "profile.hpp"

namespace liga::sandbox {

// Says where things are in a tree's root.
struct Layout {
  fs::path files = "/bot";
  fs::path scratch = "/tmp";
  std::vector<fs::path> shown;  // host paths, sorted; all exist, and none is inside another
};

// Shown folders keep their host paths, so the tree's own two folders move if they are in the way. Throws
// LastingHostError for a path that no sandbox can show.
Layout layout_for(const Job& job, const Profile& profile);

bool is_within(const fs::path& path, const fs::path& folder);

}  // namespace liga::sandbox
