#pragma once

#include <vector>

#include "helper/request.hpp"

namespace liga::sandbox::helper {

// Holds a tree together where it has no pid namespace: the program leads a process group, its orphans pass to init, and
// the kernel kills the group if init dies.
class ProcessGroup {
 public:
  explicit ProcessGroup(const Request& request);

  // Makes a child of init that is about to execute the program lead the group. Returns -1 if it fails.
  [[nodiscard]] int make_leader(pid_t program) const;

 private:
  // Only init holds this pipe. Whichever end is closed first, the kernel sends the other end's owner SIGKILL.
  std::array<Descriptor, 2> pipe_;
};

// Returns whether a process or thread belongs to the tree, none of which can leave the program's process group.
inline bool is_in_tree(pid_t id, pid_t program) { return id > 0 && ::getpgid(id) == program; }

// Returns the process that a thread belongs to, or 0 if the thread has gone.
pid_t process_of(pid_t thread);

// Lists a process's descendants, zombies included, and counts their threads.
struct Descendants {
  std::vector<pid_t> processes;
  std::size_t threads = 0;
};
Descendants find_descendants(pid_t ancestor = ::getpid());

}  // namespace liga::sandbox::helper
