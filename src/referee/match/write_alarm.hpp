#pragma once

#include "liga/core/descriptor.hpp"

namespace liga::referee {

// Tells whether a pipe may have been written to, at no cost in system calls while it stays silent.
//
// The kernel sends SIGIO to the watching thread during the write. So once that thread has read anything that the writer
// wrote later, to any descriptor, the alarm has rung. All the alarms of a thread ring together, and only that thread
// may use them.
class WriteAlarm {
 public:
  // Starts watching the reading end of a pipe. If the kernel refuses, the alarm rings whenever it is asked.
  void set(const Descriptor& pipe);
  // Stops the signals, so that a busy writer does not keep interrupting the thread.
  void clear(const Descriptor& pipe);
  // Returns whether the alarm has rung since the last call.
  bool has_rung();

 private:
  bool is_set_ = false;
  unsigned rings_seen_ = 0;
};

}  // namespace liga::referee
