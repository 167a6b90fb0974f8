#pragma once

#include <optional>

#include "liga/sandbox/job.hpp"

namespace liga::sandbox {

// The cgroup v2 folder under which trees get their own, or nothing where none is delegated to Liga. The first call
// moves this process into a leaf of it, so make it before starting any child.
const std::optional<fs::path>& delegated_cgroup();

// One tree's cgroup. It limits what resource limits miss: kernel memory, and the sum over several processes.
class Cgroup {
 public:
  // Throws HostError.
  Cgroup(const fs::path& parent, const ResourceLimits& bounds);
  Cgroup(const Cgroup&) = delete;
  Cgroup& operator=(const Cgroup&) = delete;
  ~Cgroup();

  [[nodiscard]] int descriptor() const { return folder_.get(); }
  // Whether the tree met its own limit, as against the host's running short.
  [[nodiscard]] bool ran_out_of_memory() const;

 private:
  fs::path path_;
  Descriptor folder_;
};

}  // namespace liga::sandbox
