#pragma once

#include <sys/syscall.h>

#include <algorithm>
#include <array>

// These lists say which system calls the filter hands to init, and why.
namespace liga::sandbox {

// Some calls do many things, of which the filter allows a few. This returns the argument that chooses the thing, or -1
// for any other call.
constexpr int command_argument_of(int call) {
  if (call == SYS_ioctl || call == SYS_fcntl) return 1;
  return call == SYS_prctl || call == SYS_socket ? 0 : call == SYS_madvise ? 2 : -1;
}

// Init's launcher makes these calls under the tree's filter, before the program runs. So the filter must never refuse
// one by itself: init lets the launcher's through, and applies the profile's rule to the program's.
inline constexpr std::array kLauncherCalls = {SYS_clone,     SYS_dup3,   SYS_rt_sigprocmask,
                                              SYS_prlimit64, SYS_execve, SYS_execveat};

// The calls below reach what namespaces would hide, and Landlock does not hide all of it. Without namespaces, init
// therefore makes or checks each of them for the program.

inline constexpr std::array kFileCalls = {
#ifdef SYS_open
    SYS_open,      SYS_creat,      SYS_stat,      SYS_lstat,  SYS_access,    SYS_readlink,   SYS_mkdir,
    SYS_rmdir,     SYS_unlink,     SYS_rename,    SYS_link,   SYS_symlink,   SYS_chmod,
#endif
#ifdef SYS_renameat
    SYS_renameat,
#endif
    SYS_openat,    SYS_newfstatat, SYS_fstat,     SYS_statx,  SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_mkdirat,   SYS_unlinkat,   SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_fchmodat,   SYS_fchmod,
    SYS_utimensat, SYS_truncate,   SYS_fallocate, SYS_fsync,  SYS_fdatasync, SYS_getcwd,     SYS_chdir,
    SYS_fchdir,    SYS_execve,     SYS_execveat};

inline constexpr std::array kProcessCalls = {
#ifdef SYS_fork
    SYS_fork,  SYS_vfork,
#endif
    SYS_clone, SYS_setsid, SYS_setpgid, SYS_uname, SYS_rt_sigaction};

inline constexpr std::array kSocketCalls = {SYS_socket,      SYS_bind,        SYS_connect,
                                            SYS_getsockname, SYS_getpeername, SYS_setsockopt};

// Describes a call that can name another process, by its id or by the id of its processor clock.
struct ProcessArgument {
  enum class Names { process, clock };

  int call = 0;
  unsigned argument = 0;
  Names names = Names::process;
};
inline constexpr std::array<ProcessArgument, 14> kProcessArguments = {
    {{SYS_kill},
     {SYS_tkill},
     {SYS_tgkill},
     {SYS_getpgid},
     {SYS_getsid},
     {SYS_prlimit64},
     {SYS_getpriority, 1},
     {SYS_sched_getaffinity},
     {SYS_sched_getparam},
     {SYS_sched_getscheduler},
     {SYS_clock_gettime, 0, ProcessArgument::Names::clock},
     {SYS_clock_getres, 0, ProcessArgument::Names::clock},
     {SYS_clock_nanosleep, 0, ProcessArgument::Names::clock},
     {SYS_timer_create, 0, ProcessArgument::Names::clock}}};

constexpr bool is_among(const auto& calls, int call) { return std::ranges::find(calls, call) != calls.end(); }

// Returns null for a call that names no process.
constexpr const ProcessArgument* process_argument_of(int call) {
  const auto* found = std::ranges::find(kProcessArguments, call, &ProcessArgument::call);
  return found == kProcessArguments.end() ? nullptr : found;
}

}  // namespace liga::sandbox
