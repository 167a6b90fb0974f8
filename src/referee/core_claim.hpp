#pragma once

namespace liga::referee {

// Holds the calling thread to the core that the fewest other claims hold, within the process's affinity mask.
// Referee and bots take turns, so one core serves them all, and waking a process on another costs more than a deal.
// The thread also becomes a batch one, as its bots then do: neither cuts the other short on waking it.
class CoreClaim {
 public:
  enum class Use { busy, light };  // a thread that is mostly asleep does not keep others from its core

  explicit CoreClaim(Use use);
  CoreClaim(const CoreClaim&) = delete;
  CoreClaim& operator=(const CoreClaim&) = delete;
  ~CoreClaim();

  [[nodiscard]] int core() const { return core_; }

 private:
  int weight_;
  int core_;
  bool made_batch_;
};

}  // namespace liga::referee
