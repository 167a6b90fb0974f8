#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "liga/core/descriptor.hpp"

// This header reads the kernel's figures for processes, threads and cores. The structs are plain values. A figure that
// cannot be read is empty or keeps its last value, and is never an error.
namespace liga::sandbox {

// Holds a tree's totals since its start. No total ever falls.
struct Usage {
  std::chrono::nanoseconds processor{};
  // This is the time that threads were runnable but not running. A wait is counted only once it has ended.
  std::chrono::nanoseconds waiting{};
  // This rises whenever some waiting goes uncounted, because a thread has ended or the kernel keeps no figure.
  std::uint64_t gaps = 0;
};

// Says how long one thread has run and waited. There is no figure for an ended thread, nor without schedstat.
struct ThreadTimes {
  std::chrono::nanoseconds running{};
  std::chrono::nanoseconds waiting{};
};
std::optional<ThreadTimes> read_thread_times(const Descriptor& schedstat);

// Holds one core's totals since boot, which the kernel counts in steps of 10 ms.
struct CoreTimes {
  std::chrono::nanoseconds idle{};    // this leaves out the time for which Liga was throttled
  std::chrono::nanoseconds stolen{};  // time that a hypervisor took
};
std::optional<CoreTimes> read_core_times(int core);

// Measures one tree, whose ProcessTree owns it. One thread uses it. The first process must stay unreaped meanwhile.
class Meter {
 public:
  enum class Shape { one_process, many_processes };

  // `setup` is processor time that the first process had used before it became the program.
  Meter(pid_t process, Shape shape, std::chrono::nanoseconds setup);

  // Counts all that this thread does as the tree's waiting, since the tree sleeps while the thread answers its calls.
  void count_as_waiting(pid_t supervisor);

  // Returns the tree's processor time, more cheaply than usage() does.
  std::chrono::nanoseconds processor();
  Usage usage();
  // Returns whether any thread is running or waiting for a processor.
  bool wants_to_run();
  // Returns the most memory that has been resident at once.
  std::int64_t peak_memory_kib();

  enum class Reading { no, with_other_threads, alone };
  // Says whether a thread is asleep in a read of standard input, and whether it is the only thread.
  Reading reads_input();

  // Later values outrank earlier ones: if a shell waits for a child that sleeps, the tree waits for a timer.
  enum class Wait { other, lock, child, event, signal, timer };
  // Returns what the tree is asleep on, or nothing if any of its threads can run.
  std::optional<Wait> waits_for();

  // Makes the last figures final. Call it before the tree is reaped, because its process ids may then be reused.
  void freeze() { frozen_ = true; }

 private:
  struct Thread {
    Descriptor schedstat;
    ThreadTimes last;
  };

  void read_processes();
  void find_threads();
  void count_threads();

  pid_t first_;
  pid_t init_ = 0;
  Shape shape_;
  std::chrono::nanoseconds setup_;
  std::vector<pid_t> processes_;
  std::map<pid_t, Thread> threads_;
  pid_t supervisor_ = 0;
  Thread supervisor_thread_;
  std::chrono::nanoseconds total_{};      // processor time, set-up included
  std::chrono::nanoseconds accounted_{};  // the part of total_ that is assigned to threads or counted as a gap
  std::uint64_t reaped_faults_ = 0;       // changes whenever a process is reaped
  Usage usage_;
  std::int64_t peak_kib_ = 0;
  bool frozen_ = false;
};

}  // namespace liga::sandbox
