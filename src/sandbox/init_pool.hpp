#pragma once

#include <chrono>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "cgroup.hpp"
#include "syscall_filter.hpp"

namespace liga::sandbox {

// Holds Liga's side of one running init. Destroying it closes the socket, at which init kills its tree and exits.
struct InitProcess {
  std::string key;  // two jobs with the same key can be run by the same init
  Confinement confinement = Confinement::none;
  std::shared_ptr<const SyscallFilter> filter;
  std::unique_ptr<Cgroup> cgroup;
  std::unique_ptr<TemporaryFolder> host_folder;  // holds the scratch folder where there are no namespaces
  Plan::Path files;
  Plan::Path scratch;
  std::string program;  // program and bind_sources are kept to be named in an error
  std::vector<std::string> bind_sources;
  Descriptor control;
  std::chrono::steady_clock::time_point killed_at;  // when its last tree was killed; it has been idle for no longer
};

// Keeps the inits whose trees have ended, since starting a program in one costs a third of setting up another. Its
// Sandbox owns it.
class InitPool {
 public:
  // Returns null if no idle init has the key.
  std::unique_ptr<InitProcess> take(const std::string& key);
  void keep(std::unique_ptr<InitProcess> init);
  void clear() { idle_.clear(); }

 private:
  std::deque<std::unique_ptr<InitProcess>> idle_;  // the one that has waited longest comes first
};

}  // namespace liga::sandbox
