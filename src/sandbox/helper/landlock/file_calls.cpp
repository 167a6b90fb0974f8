#include "helper/landlock/file_calls.hpp"

#include <fcntl.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cstdio>

namespace liga::sandbox::helper {
namespace {

using Area = FoundFile::Area;
using enum FileView::LastLink;

// Whoever removes the scratch folder needs a descriptor for each level.
constexpr std::ptrdiff_t kDeepestPath = 64;

FileView::LastLink last_link_for(int flags) { return (flags & AT_SYMLINK_NOFOLLOW) != 0 ? keep : follow; }

std::ptrdiff_t depth_of(const FoundFile& file) { return std::ranges::count(file.host, '/'); }

// Returns 0 for an existing file that the program may change, and otherwise the error.
int error_in_changing(const FoundFile& file) {
  return file.error != 0 ? file.error : file.area == Area::scratch ? 0 : EROFS;
}

int error_in_removing(const FoundFile& file) {
  const int error = error_in_changing(file);
  return error == 0 && file.is_top ? EBUSY : error;
}

// The owner keeps every right, so that the folder can always be measured, collected and removed.
mode_t safe_mode(std::uint64_t wanted, bool is_folder) {
  return static_cast<mode_t>(wanted & 0777) | (is_folder ? 0700 : 0600);
}

Answer set_mode(const FoundFile& file, std::uint64_t mode) {
  if (const int error = error_in_changing(file)) return Answer::failure(error);
  if (S_ISLNK(file.status.st_mode)) return Answer::failure(EOPNOTSUPP);
  return Answer::of(::chmod(file.host.c_str(), safe_mode(mode, S_ISDIR(file.status.st_mode))));
}

Answer reply_with(const Call& call, std::size_t argument, std::span<const std::byte> bytes, std::int64_t value) {
  return call.write(argument, bytes) ? Answer{value} : Answer::failure(EFAULT);
}

// Returns 0 if a file that exists may be opened so, and otherwise the error.
int error_in_opening(const FoundFile& file, int flags) {
  const mode_t mode = file.status.st_mode;
  if ((flags & (O_CREAT | O_EXCL)) == (O_CREAT | O_EXCL)) return EEXIST;
  if (S_ISLNK(mode)) return ELOOP;
  if (S_ISCHR(mode) && file.is_top) return 0;
  if (file.area == Area::outside || (!S_ISREG(mode) && !S_ISDIR(mode))) return EACCES;
  return (flags & O_ACCMODE) == O_RDONLY ? 0 : S_ISDIR(mode) ? EISDIR : error_in_changing(file);
}

}  // namespace

Answer FileCalls::answer(const Call& given) {
  const Call call = in_newer_form(given);
  switch (call.number) {
    case SYS_openat:
      return open(call);
    case SYS_newfstatat:
      return describe(call);
    case SYS_faccessat2:
      return check_access(call);
    case SYS_readlinkat:
      return read_link(call);
    case SYS_mkdirat:
      return make_folder(call);
    case SYS_linkat:
      return make_link(call);
    case SYS_symlinkat:
      return make_symbolic_link(call);
    case SYS_unlinkat:
      return remove(call);
    case SYS_renameat2:
      return rename(call);
    case SYS_truncate:
      return truncate(call);
    case SYS_utimensat:
      return set_times(call);
    case SYS_fchmodat:
      return set_mode(paths_.find(call, call.integer(0), 1, follow), call.arguments[2]);
    case SYS_fchmod:
      return set_mode(paths_.find_open(call, call.integer(0)), call.arguments[1]);
    case SYS_getcwd:
      return name_working_folder(call);
    case SYS_chdir:
      return paths_.change_folder(paths_.find(call, AT_FDCWD, 0, follow));
    case SYS_fchdir:
      return paths_.change_folder(paths_.find_open(call, call.integer(0)));
    case SYS_execveat:
      return paths_.execute(call);
    // Nothing in the scratch folder needs to reach the disk.
    case SYS_fsync:
    case SYS_fdatasync:
      return {};
    // This call can take blocks beyond a file's size, and the C library manages without it.
    case SYS_fallocate:
      return Answer::failure(EOPNOTSUPP);
    // Libraries fall back from statx on newfstatat.
    default:
      return Answer::failure(ENOSYS);
  }
}

Answer FileCalls::describe(const Call& call) const {
  struct stat status {};
  if (const bool has_no_path = names_descriptor(call, call.integer(3)); has_no_path && call.integer(0) != AT_FDCWD) {
    const std::string link = "/proc/" + std::to_string(call.thread) + "/fd/" + std::to_string(call.integer(0));
    if (::stat(link.c_str(), &status) != 0) return Answer::failure(EBADF);
  } else {
    const FoundFile file = has_no_path ? paths_.find_open(call, AT_FDCWD)
                                       : paths_.find(call, call.integer(0), 1, last_link_for(call.integer(3)));
    if (file.error != 0) return Answer::failure(file.error);
    status = file.status;
  }
  // Reading a file changes its time of access, so one leg could mark shown files for the next.
  status.st_atim = status.st_mtim;
  return reply_with(call, 2, std::as_bytes(std::span(&status, 1)), 0);
}

Answer FileCalls::check_access(const Call& call) const {
  const FoundFile file = paths_.find(call, call.integer(0), 1, last_link_for(call.integer(3)));
  const int wanted = call.integer(2);
  const int error = (wanted & W_OK) != 0 && !S_ISCHR(file.status.st_mode) ? error_in_changing(file) : file.error;
  if (error != 0) return Answer::failure(error);
  if (wanted == F_OK || file.area == Area::outside || S_ISLNK(file.status.st_mode)) return {};
  return Answer::of(::access(file.host.c_str(), wanted));
}

Answer FileCalls::read_link(const Call& call) const {
  const FoundFile file = paths_.find(call, call.integer(0), 1, keep);
  if (file.error != 0) return Answer::failure(file.error);
  if (!S_ISLNK(file.status.st_mode) || call.integer(3) <= 0) return Answer::failure(EINVAL);
  const std::string target = paths_.target_of(call, file).substr(0, call.integer(3));
  return reply_with(call, 2, std::as_bytes(std::span(target)), std::ssize(target));
}

Answer FileCalls::name_working_folder(const Call& call) const {
  const std::string path = paths_.working_folder(call) + '\0';
  if (path.size() > call.arguments[1]) return Answer::failure(ERANGE);
  return reply_with(call, 0, std::as_bytes(std::span(path)), std::ssize(path));
}

int FileCalls::claim_new(const FoundFile& file) {
  if (!file.can_be_made) return file.error == 0 ? EEXIST : file.error;
  if (file.area != Area::scratch) return EROFS;
  if (depth_of(file) > kDeepestPath) return ENAMETOOLONG;
  return quota_.take_room_for_entry() ? 0 : ENOSPC;
}

Answer FileCalls::open(const Call& call) {
  int flags = call.integer(2);
  // The kernel cannot pass on a descriptor that is only a path, so the file is opened for reading.
  if ((flags & O_PATH) != 0) flags &= O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
  // A file with no name could not be measured.
  if ((flags & O_TMPFILE) == O_TMPFILE) return Answer::failure(EOPNOTSUPP);
  const bool is_exclusive = (flags & (O_CREAT | O_EXCL)) == (O_CREAT | O_EXCL);
  const FoundFile file =
      paths_.find(call, call.integer(0), 1, is_exclusive || (flags & O_NOFOLLOW) != 0 ? keep : follow);
  const bool is_new = file.error != 0 && (flags & O_CREAT) != 0;
  if (const int error = is_new ? claim_new(file) : file.error != 0 ? file.error : error_in_opening(file, flags))
    return Answer::failure(error);

  const int own_flags = (flags & (O_ACCMODE | O_APPEND | O_NONBLOCK | O_DIRECTORY)) | (is_new ? O_CREAT | O_EXCL : 0);
  Descriptor opened(
      ::open(file.host.c_str(), own_flags | O_NOFOLLOW | O_NOCTTY | O_CLOEXEC, safe_mode(call.arguments[3], false)));
  if (!opened) return Answer::failure(errno);
  if (file.area == Area::scratch && (flags & O_ACCMODE) != O_RDONLY) {
    quota_.note_writer();
    if (!is_new && (flags & O_TRUNC) != 0 && ::ftruncate(opened.get(), 0) != 0) return Answer::failure(errno);
  }
  return {.descriptor = std::move(opened), .closes_on_exec = (flags & O_CLOEXEC) != 0};
}

Answer FileCalls::make_folder(const Call& call) {
  const FoundFile file = paths_.find(call, call.integer(0), 1, keep);
  if (const int error = claim_new(file)) return Answer::failure(error);
  return Answer::of(::mkdir(file.host.c_str(), safe_mode(call.arguments[2], true)));
}

Answer FileCalls::make_link(const Call& call) {
  const FoundFile from =
      paths_.find(call, call.integer(0), 1, (call.integer(4) & AT_SYMLINK_FOLLOW) != 0 ? follow : keep);
  if (const int error = error_in_changing(from)) return Answer::failure(error == EROFS ? EXDEV : error);
  const FoundFile to = paths_.find(call, call.integer(2), 3, keep);
  if (const int error = claim_new(to)) return Answer::failure(error);
  return Answer::of(::linkat(AT_FDCWD, from.host.c_str(), AT_FDCWD, to.host.c_str(), 0));
}

Answer FileCalls::make_symbolic_link(const Call& call) {
  const std::optional<std::string> target = call.read_path(0);
  if (!target) return Answer::failure(EFAULT);
  const FoundFile link = paths_.find(call, call.integer(1), 2, keep);
  if (const int error = claim_new(link)) return Answer::failure(error);
  return Answer::of(::symlink(target->c_str(), link.host.c_str()));
}

Answer FileCalls::remove(const Call& call) {
  const FoundFile file = paths_.find(call, call.integer(0), 1, keep);
  if (const int error = error_in_removing(file)) return Answer::failure(error);
  if (!quota_.can_hold()) return Answer::failure(EBUSY);
  Descriptor held = S_ISREG(file.status.st_mode) ? ScratchQuota::hold(file.host) : Descriptor();
  Answer answer = Answer::of(::unlinkat(AT_FDCWD, file.host.c_str(), call.integer(2) & AT_REMOVEDIR));
  quota_.note_removed(std::move(held));
  return answer;
}

Answer FileCalls::rename(const Call& call) {
  if ((call.integer(4) & ~RENAME_NOREPLACE) != 0) return Answer::failure(EINVAL);
  const FoundFile from = paths_.find(call, call.integer(0), 1, keep);
  const FoundFile to = paths_.find(call, call.integer(2), 3, keep);
  if (const int error = error_in_removing(from)) return Answer::failure(error);
  if (const int error = to.can_be_made && to.area == Area::scratch ? 0 : error_in_removing(to))
    return Answer::failure(error);
  // A folder that moved down could end up deeper than kDeepestPath. On this error, mv copies it instead.
  if (S_ISDIR(from.status.st_mode) && depth_of(to) > depth_of(from)) return Answer::failure(EXDEV);
  if (!quota_.can_hold()) return Answer::failure(EBUSY);
  Descriptor held = S_ISREG(to.status.st_mode) ? ScratchQuota::hold(to.host) : Descriptor();
  Answer answer = Answer::of(::renameat2(AT_FDCWD, from.host.c_str(), AT_FDCWD, to.host.c_str(), call.integer(4)));
  quota_.note_removed(std::move(held));
  return answer;
}

Answer FileCalls::truncate(const Call& call) {
  const FoundFile file = paths_.find(call, AT_FDCWD, 0, follow);
  if (const int error = error_in_changing(file)) return Answer::failure(error);
  // Init has no limit on the size of a file, so it only shortens one.
  const auto size = static_cast<off_t>(call.arguments[1]);
  if (size > file.status.st_size) return Answer::failure(EFBIG);
  const Descriptor opened(::open(file.host.c_str(), O_WRONLY | O_NOFOLLOW | O_CLOEXEC));
  return Answer::of(opened ? ::ftruncate(opened.get(), size) : -1);
}

Answer FileCalls::set_times(const Call& call) const {
  const FoundFile file = call.arguments[1] == 0 ? paths_.find_open(call, call.integer(0))
                                                : paths_.find(call, call.integer(0), 1, last_link_for(call.integer(3)));
  if (const int error = error_in_changing(file)) return Answer::failure(error);
  std::array<timespec, 2> times = {{{0, UTIME_NOW}, {0, UTIME_NOW}}};
  if (call.arguments[2] != 0 && !call.read(2, std::as_writable_bytes(std::span(times)))) return Answer::failure(EFAULT);
  return Answer::of(::utimensat(AT_FDCWD, file.host.c_str(), times.data(), AT_SYMLINK_NOFOLLOW));
}

}  // namespace liga::sandbox::helper
