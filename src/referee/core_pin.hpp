#pragma once

#include <cstddef>

namespace liga::referee {

// Pins the calling thread, until destroyed, to the core of the process's affinity mask that has the fewest pins. The
// referee and its bots take turns, so one core serves them all, and waking a process on another costs more than a deal.
// The thread also gets the batch policy, which its bots inherit, so that none preempts another on waking it.
class CorePin {
 public:
  enum class Use { busy, light };  // a light thread is mostly asleep, so it does not count against its core

  explicit CorePin(Use use);
  CorePin(const CorePin&) = delete;
  CorePin& operator=(const CorePin&) = delete;
  ~CorePin();

  static std::size_t core_count();
  [[nodiscard]] int core() const { return core_; }

 private:
  int weight_;
  int core_;
  bool made_batch_;
};

}  // namespace liga::referee
