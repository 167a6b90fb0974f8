#pragma once

#include <chrono>
#include <vector>

#include "helper/request.hpp"

namespace liga::sandbox::helper {

// Keeps one tree's scratch folder to its size, where it is a plain folder of the host's. RLIMIT_FSIZE bounds each file,
// and this bounds their number and their sum. Init does not see the writes themselves, so it measures the folder often.
class ScratchQuota {
 public:
  // Borrows the plan.
  explicit ScratchQuota(const Plan& plan) : plan_(plan) {}

  // Returns whether the tree may add a file, a folder or a link, and counts it if so.
  bool take_room_for_entry();
  // Call it when the tree gets a descriptor that can write to the folder.
  void note_writer() { has_writer_ = true; }

  // A file that is deleted keeps its blocks while the tree has it open. So open a file with hold() before its name is
  // removed, and pass the descriptor to note_removed() afterwards.
  [[nodiscard]] bool can_hold() const;
  static Descriptor hold(const std::string& path);
  void note_removed(Descriptor held);

  // Measures the folder if that is due. Once it is over its size, no write of the tree's to a file succeeds any more.
  // Returns the milliseconds until the next measurement, or -1.
  int enforce();

 private:
  void measure();

  const Plan& plan_;
  bool has_writer_ = false;
  std::uint64_t entries_ = 0;
  std::uint64_t bytes_ = 0;
  std::vector<Descriptor> deleted_;
  std::chrono::steady_clock::time_point due_at_{};
};

}  // namespace liga::sandbox::helper
