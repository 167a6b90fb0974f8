#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "liga/core/descriptor.hpp"

// The kernel's figures for processes, threads and cores.
namespace liga::sandbox {

// Totals since a tree's start. None of them ever falls.
struct Usage {
  std::chrono::nanoseconds processor{};
  // Runnable but not running, added up over the threads. A wait is counted only once it has ended.
  std::chrono::nanoseconds waiting{};
  // Rises when some waiting has gone uncounted: a thread took its figure with it, or the kernel keeps none.
  std::uint64_t gaps = 0;
};

// How long one thread has run and waited. Empty once it is gone, or on a kernel without schedstat.
struct ThreadTimes {
  std::chrono::nanoseconds running{};
  std::chrono::nanoseconds waiting{};
};
std::optional<ThreadTimes> read_thread_times(const Descriptor& schedstat);

// Totals since boot, in steps of 10 ms.
struct CoreTimes {
  std::chrono::nanoseconds idle{};
  std::chrono::nanoseconds stolen{};  // by a hypervisor
};
std::optional<CoreTimes> read_core_times(int core);

// Measures one tree. Its first process must stay unreaped while this is in use. One thread uses it.
class Meter {
 public:
  enum class Shape { one_process, many_processes };

  // `setup` is processor time that the first process had used before it became the program.
  Meter(pid_t process, Shape shape, std::chrono::nanoseconds setup);

  // Cheaper than usage().
  std::chrono::nanoseconds processor();
  Usage usage();
  // Whether any thread is running or waiting for a processor.
  bool wants_to_run();
  // The most that has been resident at once.
  std::int64_t peak_memory_kib();

  enum class Reading { no, with_other_threads, alone };
  // Whether a thread is asleep in a read of standard input.
  Reading reads_input();

  // A later one says more than an earlier: a shell waits for its child while that child sleeps.
  enum class Wait { other, lock, child, event, signal, timer };
  // What the tree is asleep on. Nothing if any of its threads can run.
  std::optional<Wait> waits_for();

  // The tree is about to be reaped, and its ids may be reused. From now on the last figures stand.
  void freeze() { frozen_ = true; }

 private:
  struct Thread {
    Descriptor schedstat;
    ThreadTimes last;
  };

  void survey();
  void find_threads();
  void count_threads();

  pid_t first_;
  pid_t init_ = 0;
  Shape shape_;
  std::chrono::nanoseconds setup_;
  std::vector<pid_t> processes_;
  std::map<pid_t, Thread> threads_;
  std::chrono::nanoseconds total_{};      // processor time, set-up included
  std::chrono::nanoseconds accounted_{};  // the part of it that is known by thread, or has been given up on
  std::uint64_t reaped_faults_ = 0;       // changes whenever a process is reaped
  Usage usage_;
  std::int64_t peak_kib_ = 0;
  bool frozen_ = false;
};

}  // namespace liga::sandbox
