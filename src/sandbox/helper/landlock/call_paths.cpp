#include "helper/landlock/call_paths.hpp"

#include <fcntl.h>
#include <sys/syscall.h>

#include "helper/process_group.hpp"

namespace liga::sandbox::helper {

Call in_newer_form(Call call) {
  const auto as = [&](int number, auto... arguments) {
    return Call{call.id, call.thread, number, {static_cast<std::uint64_t>(arguments)...}};
  };
  const auto& given = call.arguments;
  switch (call.number) {
#ifdef SYS_open
    case SYS_open:
      return as(SYS_openat, AT_FDCWD, given[0], given[1], given[2]);
    case SYS_creat:
      return as(SYS_openat, AT_FDCWD, given[0], O_WRONLY | O_CREAT | O_TRUNC, given[1]);
    case SYS_stat:
      return as(SYS_newfstatat, AT_FDCWD, given[0], given[1]);
    case SYS_lstat:
      return as(SYS_newfstatat, AT_FDCWD, given[0], given[1], AT_SYMLINK_NOFOLLOW);
    case SYS_access:
      return as(SYS_faccessat2, AT_FDCWD, given[0], given[1]);
    case SYS_readlink:
      return as(SYS_readlinkat, AT_FDCWD, given[0], given[1], given[2]);
    case SYS_mkdir:
      return as(SYS_mkdirat, AT_FDCWD, given[0], given[1]);
    case SYS_rmdir:
      return as(SYS_unlinkat, AT_FDCWD, given[0], AT_REMOVEDIR);
    case SYS_unlink:
      return as(SYS_unlinkat, AT_FDCWD, given[0]);
    case SYS_rename:
      return as(SYS_renameat2, AT_FDCWD, given[0], AT_FDCWD, given[1]);
    case SYS_link:
      return as(SYS_linkat, AT_FDCWD, given[0], AT_FDCWD, given[1]);
    case SYS_symlink:
      return as(SYS_symlinkat, given[0], AT_FDCWD, given[1]);
    case SYS_chmod:
      return as(SYS_fchmodat, AT_FDCWD, given[0], given[1]);
#endif
#ifdef SYS_renameat
    case SYS_renameat:
      return as(SYS_renameat2, given[0], given[1], given[2], given[3]);
#endif
    case SYS_fstat:
      return as(SYS_newfstatat, given[0], 0, given[1], AT_EMPTY_PATH);
    case SYS_faccessat:
      return as(SYS_faccessat2, given[0], given[1], given[2]);
    case SYS_execve:
      return as(SYS_execveat, AT_FDCWD, given[0]);
    default:
      return call;
  }
}

bool names_descriptor(const Call& call, int flags) {
  return (flags & AT_EMPTY_PATH) != 0 && (call.arguments[1] == 0 || call.read_path(1) == "");
}

CallPaths::CallPaths(const Plan& plan, const FileView& view, pid_t program)
    : plan_(plan),
      view_(view),
      program_(program),
      working_folder_(plan.starts_in_files ? plan.files.inside : plan.scratch.inside) {}

FoundFile CallPaths::find(const Call& call, int folder, std::size_t path, FileView::LastLink last_link) const {
  std::optional<std::string> given = call.read_path(path);
  if (!given || given->empty()) return {given ? ENOENT : EFAULT};
  if (!given->starts_with('/')) {
    const std::string start = path_of(call, folder);
    if (!start.starts_with('/')) return {start.empty() ? EBADF : ENOTDIR};
    given->insert(0, start + '/');
  }
  return view_.find({call.thread, program_}, std::move(*given), last_link);
}

FoundFile CallPaths::find_open(const Call& call, int descriptor) const {
  std::string path = path_of(call, descriptor);
  if (!path.starts_with('/')) return {path.empty() ? EBADF : EPERM};
  return view_.find({call.thread, program_}, std::move(path), FileView::LastLink::keep);
}

std::string CallPaths::target_of(const Call& call, const FoundFile& link) const {
  return view_.target_of({call.thread, program_}, link);
}

std::string CallPaths::path_of(const Call& call, int descriptor) const {
  return descriptor == AT_FDCWD ? working_folder(call)
                                : view_.path_behind(call.thread, "fd/" + std::to_string(descriptor));
}

std::string CallPaths::working_folder(const Call& call) const {
  return plan_.forks ? view_.path_behind(call.thread, "cwd") : working_folder_;
}

Answer CallPaths::change_folder(const FoundFile& folder) {
  if (folder.error != 0) return Answer::failure(folder.error);
  if (!S_ISDIR(folder.status.st_mode)) return Answer::failure(ENOTDIR);
  if (plan_.forks) return folder.is_as_on_host ? Answer::left_to_kernel() : Answer::failure(EACCES);
  working_folder_ = folder.inside.empty() ? "/" : folder.inside;
  return {};
}

// The kernel reads the path again, so another thread could change it first. Landlock then refuses the file, and all
// that the program learns is whether it exists. A single process may execute only while it has one thread.
Answer CallPaths::execute(const Call& call) const {
  const FoundFile file = find(call, call.integer(0), 1, FileView::LastLink::follow);
  if (file.error != 0) return Answer::failure(file.error);
  const bool is_certain =
      plan_.forks || (find_descendants().threads == 1 && call.read_path(1).value_or("").starts_with('/'));
  return file.is_as_on_host && is_certain ? Answer::left_to_kernel() : Answer::failure(EACCES);
}

}  // namespace liga::sandbox::helper
