#pragma once

#include <sys/stat.h>

#include <string>
#include <vector>

#include "helper/request.hpp"

namespace liga::sandbox::helper {

// Describes where a program's path leads.
struct FoundFile {
  enum class Area {
    outside,  // a folder that only leads to shown ones, or a path that is not shown at all
    shown,
    scratch,
    proc,
  };

  int error = 0;
  bool can_be_made = false;  // the error is ENOENT, but the folder that would hold the file exists
  std::string inside{};      // the path as the program sees it, with no link or dots in it
  std::string host{};
  Area area = Area::outside;
  bool is_top = false;        // it is a shown path itself, and not something below one
  bool is_as_on_host = true;  // the kernel, given the program's own words, would come the same way
  struct stat status {};
};

// Resolves a program's paths as if it had the root that a mount namespace would give it, so that a path which is not
// shown does not exist. Init makes every change to the scratch folder itself, one at a time, so no link can be swapped
// between a look and its use.
class FileView {
 public:
  explicit FileView(const Request& request);

  // Identifies the caller. `program` is the tree's first process, and so the id of its process group.
  struct Viewer {
    pid_t thread = 0;
    pid_t program = 0;
  };
  enum class LastLink { follow, keep };

  // `path` is absolute.
  [[nodiscard]] FoundFile find(const Viewer& viewer, std::string path, LastLink last_link) const;
  [[nodiscard]] std::string target_of(const Viewer& viewer, const FoundFile& link) const;
  // Returns the program's name for what a link in /proc/THREAD points at, or nothing if there is no such link.
  [[nodiscard]] std::string path_behind(pid_t thread, const std::string& link) const;

 private:
  struct Shown {
    std::string inside;
    std::string host;  // with no link in it, unless it is one of the links at the top
    FoundFile::Area area = FoundFile::Area::shown;
    bool is_moved = false;  // the host has it at another path
  };

  [[nodiscard]] FoundFile look_up(const Viewer& viewer, std::string inside) const;
  [[nodiscard]] std::string seen_as(const std::string& host) const;

  std::vector<Shown> shown_;
  bool is_root_ = ::geteuid() == 0;
};

}  // namespace liga::sandbox::helper
