#include "liga/sandbox/meter.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ctime>
#include <memory>

#include "liga/core/files.hpp"
#include "liga/core/text.hpp"
#include "liga/sandbox/processor_share.hpp"

namespace liga::sandbox {
namespace {

using std::chrono::nanoseconds;

// A thread's own figure and its process's are read a moment apart, and it may run in between.
constexpr nanoseconds kTolerance = std::chrono::microseconds(2);

// These are fields of /proc/PID/stat, counted from the state.
enum StatField : std::size_t { kState = 0, kParent = 1, kReapedFaults = 8, kReapedUser = 13, kReapedSystem = 14 };

nanoseconds from_ticks(std::int64_t ticks) {
  static const std::int64_t per_second = ::sysconf(_SC_CLK_TCK);
  return ticks * nanoseconds(std::chrono::seconds(1)) / per_second;
}

std::int64_t leading_number(std::string_view text) {
  text = trim(text);
  std::int64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

class Stat {
 public:
  explicit Stat(const std::string& folder) : text_(try_read_file(folder + "/stat").value_or("")) {
    // The bot chooses the name that comes before the state, and the name may contain brackets.
    const std::size_t name_end = text_.rfind(") ");
    if (name_end != std::string::npos) fields_ = split(std::string_view(text_).substr(name_end + 2), ' ');
  }
  Stat(const Stat&) = delete;
  Stat& operator=(const Stat&) = delete;

  [[nodiscard]] std::string_view word(StatField field) const { return field < fields_.size() ? fields_[field] : ""; }
  [[nodiscard]] std::int64_t number(StatField field) const { return leading_number(word(field)); }

 private:
  std::string text_;
  std::vector<std::string_view> fields_;
};

std::string folder_of(pid_t process) { return fmt::format("/proc/{}", process); }
std::string folder_of(pid_t process, pid_t thread) { return fmt::format("/proc/{}/task/{}", process, thread); }

std::vector<pid_t> threads_of(pid_t process) {
  std::vector<pid_t> threads;
  const std::unique_ptr<DIR, int (*)(DIR*)> list(::opendir((folder_of(process) + "/task").c_str()), ::closedir);
  for (const dirent* entry = nullptr; list && (entry = ::readdir(list.get())) != nullptr;) {
    if (const auto thread = static_cast<pid_t>(leading_number(entry->d_name))) threads.push_back(thread);
  }
  return threads;
}

void add_children(pid_t process, std::vector<pid_t>& processes) {
  for (const pid_t thread : threads_of(process)) {
    const std::string list = try_read_file(folder_of(process, thread) + "/children").value_or("");
    for (const std::string_view child : split(list, ' ')) {
      if (!child.empty()) processes.push_back(static_cast<pid_t>(leading_number(child)));
    }
  }
}

nanoseconds processor_of(pid_t process) {
  // This computes what clock_getcpuclockid() returns, without the system call that it makes to check the id.
  const auto clock = static_cast<clockid_t>(~static_cast<unsigned>(process) << 3U | 2U);
  timespec time{};
  ::clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + nanoseconds(time.tv_nsec);
}

std::int64_t status_figure(std::string_view status, std::string_view name) {
  const std::size_t at = status.find(name);
  return at == std::string_view::npos ? 0 : leading_number(status.substr(at + name.size(), 24));
}

// A process whose first thread has ended shows its memory under the others only.
std::string status_of(pid_t process) {
  std::string status = try_read_file(folder_of(process) + "/status").value_or("");
  if (contains(status, "\nVmHWM:")) return status;
  const std::vector<pid_t> threads = threads_of(process);
  return threads.empty() ? "" : try_read_file(folder_of(process, threads.back()) + "/status").value_or("");
}

std::vector<std::string> thread_folders(const std::vector<pid_t>& processes) {
  std::vector<std::string> folders;
  for (const pid_t process : processes) {
    for (const pid_t thread : threads_of(process)) folders.push_back(folder_of(process, thread));
  }
  return folders;
}

// Returns the number of the system call that a thread is in, followed by the call's arguments.
std::string current_call(const std::string& folder) { return try_read_file(folder + "/syscall").value_or(""); }

Meter::Wait wait_in(std::string_view call) {
  const auto is = [number = leading_number(call)](auto... calls) { return ((number == calls) || ...); };
#ifdef SYS_poll
  if (is(SYS_poll, SYS_select, SYS_epoll_wait)) return Meter::Wait::event;
  if (is(SYS_pause)) return Meter::Wait::signal;
#endif
  if (is(SYS_futex)) return Meter::Wait::lock;
  if (is(SYS_wait4, SYS_waitid)) return Meter::Wait::child;
  if (is(SYS_ppoll, SYS_pselect6, SYS_epoll_pwait)) return Meter::Wait::event;
  if (is(SYS_rt_sigsuspend, SYS_rt_sigtimedwait)) return Meter::Wait::signal;
  return is(SYS_nanosleep, SYS_clock_nanosleep) ? Meter::Wait::timer : Meter::Wait::other;
}

Descriptor open_schedstat(const std::string& folder) {
  return Descriptor(::open((folder + "/schedstat").c_str(), O_RDONLY | O_CLOEXEC));
}

}  // namespace

std::optional<ThreadTimes> read_thread_times(const Descriptor& schedstat) {
  std::array<char, 80> text;
  const ssize_t size = ::pread(schedstat.get(), text.data(), text.size(), 0);
  if (size <= 0) return std::nullopt;
  const std::string_view line(text.data(), size);
  if (line == "0 0 0\n") return std::nullopt;
  return ThreadTimes{nanoseconds(leading_number(line)), nanoseconds(leading_number(line.substr(line.find(' ') + 1)))};
}

std::optional<CoreTimes> read_core_times(int core) {
  const std::string text = try_read_file("/proc/stat").value_or("");
  const std::size_t start = text.find(fmt::format("\ncpu{} ", core));
  if (start == std::string::npos) return std::nullopt;
  const auto fields = split(std::string_view(text).substr(start + 1, text.find('\n', start + 1) - start), ' ');
  if (fields.size() < 9) return std::nullopt;
  // A core is idle while the cgroup is throttled too. If that time is unknown, none of its idle time is reported.
  const nanoseconds idle = from_ticks(leading_number(fields[4]) + leading_number(fields[5]));
  return CoreTimes{idle - throttled_time().value_or(idle), from_ticks(leading_number(fields[8]))};
}

Meter::Meter(pid_t process, Shape shape, nanoseconds setup)
    : first_(process), shape_(shape), setup_(setup), processes_{process}, total_(setup) {
  if (shape == Shape::many_processes) init_ = static_cast<pid_t>(Stat(folder_of(process)).number(kParent));
}

void Meter::count_as_waiting(pid_t supervisor) {
  supervisor_ = supervisor;
  supervisor_thread_.schedstat = open_schedstat(folder_of(supervisor));
  supervisor_thread_.last = read_thread_times(supervisor_thread_.schedstat).value_or(ThreadTimes());
}

// Parents are read before their children, so a child that is reaped meanwhile is missed once, never counted twice.
void Meter::read_processes() {
  nanoseconds total{};
  std::uint64_t faults = 0;
  std::vector<pid_t> found = {init_};
  for (std::size_t i = 0; i < found.size(); ++i) {
    const pid_t process = found[i];
    const Stat stat(folder_of(process));
    total += from_ticks(stat.number(kReapedUser) + stat.number(kReapedSystem));
    faults += stat.number(kReapedFaults);
    if (process != init_) total += processor_of(process);
    add_children(process, found);
  }
  processes_.assign(found.begin() + 1, found.end());
  // A kernel without the lists of children still has the first process's clock.
  if (processes_.empty()) {
    processes_ = {first_};
    total += processor_of(first_);
  }
  total_ = std::max(total_, total);
  if (std::exchange(reaped_faults_, faults) != faults) ++usage_.gaps;
}

nanoseconds Meter::processor() {
  if (frozen_) return total_ - setup_;
  if (shape_ == Shape::many_processes) {
    read_processes();
  } else {
    total_ = std::max(total_, processor_of(first_));
  }
  return total_ - setup_;
}

void Meter::find_threads() {
  for (const pid_t process : processes_) {
    for (const pid_t thread : threads_of(process)) {
      if (!threads_.contains(thread)) threads_[thread] = {open_schedstat(folder_of(process, thread))};
    }
  }
}

void Meter::count_threads() {
  for (auto entry = threads_.begin(); entry != threads_.end();) {
    Thread& thread = entry->second;
    const auto times = read_thread_times(thread.schedstat);
    if (!times) {
      entry = threads_.erase(entry);
      continue;
    }
    accounted_ += times->running - thread.last.running;
    usage_.waiting += times->waiting - thread.last.waiting;
    thread.last = *times;
    ++entry;
  }
}

// Listing threads is costly, so it is done only when the known threads no longer explain the processor time.
Usage Meter::usage() {
  usage_.processor = processor();
  if (frozen_) return usage_;
  if (const auto times = supervisor_ == 0 ? std::nullopt : read_thread_times(supervisor_thread_.schedstat)) {
    const ThreadTimes last = std::exchange(supervisor_thread_.last, *times);
    usage_.waiting += times->running - last.running + times->waiting - last.waiting;
  }
  if (threads_.empty()) threads_[first_] = {open_schedstat(folder_of(first_))};
  count_threads();
  if (total_ > accounted_ + kTolerance) {
    find_threads();
    count_threads();
  }
  if (total_ > accounted_ + kTolerance) {
    accounted_ = total_;
    ++usage_.gaps;
  }
  return usage_;
}

bool Meter::wants_to_run() {
  const auto is_runnable = [](const std::string& folder) { return Stat(folder).word(kState) == "R"; };
  return !frozen_ && (std::ranges::any_of(thread_folders(processes_), is_runnable) ||
                      (supervisor_ != 0 && is_runnable(folder_of(supervisor_, supervisor_))));
}

std::int64_t Meter::peak_memory_kib() {
  if (frozen_) return peak_kib_;
  std::int64_t together = 0;
  for (const pid_t process : processes_) {
    const std::string status = status_of(process);
    peak_kib_ = std::max(peak_kib_, status_figure(status, "\nVmHWM:"));
    together +=
        status_figure(status, "\nRssAnon:") + status_figure(status, "\nVmSwap:") + status_figure(status, "\nVmPTE:");
  }
  return peak_kib_ = std::max(peak_kib_, together);
}

Meter::Reading Meter::reads_input() {
  if (frozen_) return Reading::no;
  const std::string read_of_input = fmt::format("{} 0x0 ", SYS_read);
  const auto reads = [&](const std::string& folder) { return current_call(folder).starts_with(read_of_input); };
  const std::vector<std::string> threads = thread_folders(processes_);
  if (std::ranges::none_of(threads, reads)) return Reading::no;
  return threads.size() == 1 ? Reading::alone : Reading::with_other_threads;
}

std::optional<Meter::Wait> Meter::waits_for() {
  if (frozen_ || wants_to_run()) return std::nullopt;
  Wait wait = Wait::other;
  for (const std::string& folder : thread_folders(processes_)) wait = std::max(wait, wait_in(current_call(folder)));
  return wait;
}

}  // namespace liga::sandbox
