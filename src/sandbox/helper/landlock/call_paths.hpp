#pragma once

#include "helper/call.hpp"
#include "helper/landlock/file_view.hpp"

namespace liga::sandbox::helper {

// Returns an older call on a path as the newer one that does the same, such as `open` as `openat`. Others are
// unchanged.
Call in_newer_form(Call call);

// Finds the files that one tree's calls name, and keeps its working folder.
//
// Only the kernel can change a process's working folder or execute a program, and it knows only the host's paths. So a
// tree of several processes sees its folders at those paths. A single process sees /bot and /tmp, and its working
// folder is kept here.
class CallPaths {
 public:
  // Borrows the plan and the view.
  CallPaths(const Plan& plan, const FileView& view, pid_t program);

  // `folder` is a descriptor or AT_FDCWD, and `path` is the argument that points at the path.
  [[nodiscard]] FoundFile find(const Call& call, int folder, std::size_t path, FileView::LastLink last_link) const;
  // Finds the file that a descriptor is open on, by its name.
  [[nodiscard]] FoundFile find_open(const Call& call, int descriptor) const;
  [[nodiscard]] std::string target_of(const Call& call, const FoundFile& link) const;

  [[nodiscard]] std::string working_folder(const Call& call) const;
  Answer change_folder(const FoundFile& folder);
  [[nodiscard]] Answer execute(const Call& call) const;

 private:
  [[nodiscard]] std::string path_of(const Call& call, int descriptor) const;

  const Plan& plan_;
  const FileView& view_;
  pid_t program_;
  std::string working_folder_;
};

// Returns whether the call names the descriptor in its first argument, and no path.
bool names_descriptor(const Call& call, int flags);

}  // namespace liga::sandbox::helper
