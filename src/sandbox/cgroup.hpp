#pragma once

#include <optional>

#include "liga/sandbox/job.hpp"

namespace liga::sandbox {

// Returns the cgroup v2 folder under which trees get their own, or nothing if none is delegated to Liga. The first call
// moves this process into a leaf of that folder, so make the call before starting any child.
const std::optional<fs::path>& delegated_cgroup();

// Owns the cgroup of one init and its tree, which limits what resource limits miss: kernel memory, and the sum over
// several processes.
class Cgroup {
 public:
  // Throws HostError.
  Cgroup(const fs::path& parent, const ResourceLimits& resources);
  ~Cgroup();

  [[nodiscard]] int descriptor() const { return folder_.get(); }
  // Returns whether the tree reached its own limit. A shortage on the host does not count.
  [[nodiscard]] bool ran_out_of_memory() const;

 private:
  fs::path path_;
  Descriptor folder_;
};

}  // namespace liga::sandbox
