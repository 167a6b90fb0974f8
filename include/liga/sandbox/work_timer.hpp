#pragma once

#include <chrono>
#include <optional>

#include "liga/sandbox/process_tree.hpp"

namespace liga::sandbox {

// Times a program that is not on a match clock, such as a compiler or a judge. Time spent waiting for a processor
// counts a quarter, so that a busy host does not fail the program. It borrows the tree, and one thread uses it.
class WorkTimer {
 public:
  // Call tick() about this often.
  static constexpr std::chrono::milliseconds kTick{20};

  explicit WorkTimer(ProcessTree& tree) : tree_(tree) {}

  // Reads the tree's figures if a tick has passed since they were last read, and returns whether it did.
  bool tick();
  [[nodiscard]] std::chrono::nanoseconds spent() const { return spent_; }
  // Returns whether the tree used no processor time during the last tick.
  [[nodiscard]] bool was_idle() const { return was_idle_; }

 private:
  ProcessTree& tree_;
  std::chrono::steady_clock::time_point read_at_ = std::chrono::steady_clock::now();
  std::optional<std::chrono::nanoseconds> processor_;
  std::chrono::nanoseconds spent_{};
  bool was_idle_ = false;
};

}  // namespace liga::sandbox
