#pragma once

#include "helper/landlock/call_paths.hpp"
#include "helper/landlock/scratch_quota.hpp"

namespace liga::sandbox::helper {

// Makes one tree's calls on files for it. Landlock guards only what files hold. It would let a program read the size
// and times of any file, learn which paths exist, and change the modes and times of all that its user owns.
class FileCalls {
 public:
  // Borrows the plan and the view.
  FileCalls(const Plan& plan, const FileView& view, pid_t program) : paths_(plan, view, program), quota_(plan) {}

  // Answers any of kFileCalls.
  Answer answer(const Call& given);

  ScratchQuota& quota() { return quota_; }

 private:
  [[nodiscard]] Answer describe(const Call& call) const;
  [[nodiscard]] Answer check_access(const Call& call) const;
  [[nodiscard]] Answer read_link(const Call& call) const;
  [[nodiscard]] Answer name_working_folder(const Call& call) const;
  Answer open(const Call& call);
  Answer make_folder(const Call& call);
  Answer make_link(const Call& call);
  Answer make_symbolic_link(const Call& call);
  Answer remove(const Call& call);
  Answer rename(const Call& call);
  Answer truncate(const Call& call);
  [[nodiscard]] Answer set_times(const Call& call) const;

  // Returns 0 if the file may be made, and otherwise the error.
  int claim_new(const FoundFile& file);

  CallPaths paths_;
  ScratchQuota quota_;
};

}  // namespace liga::sandbox::helper
