#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

namespace liga::cluster {

// Errands that any thread may leave for the one thread that runs them.
class Mailbox {
 public:
  void post(std::function<void()> tool_run) {
    const std::lock_guard lock(mutex_);
    errands_.push_back(std::move(tool_run));
    posted_.notify_one();
  }

  void wake() {
    post([] {});
  }

  // Runs those that are there, in order. With none, it waits up to `patience`. If one throws, the rest are dropped.
  void run(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    posted_.wait_for(lock, patience, [&] { return !errands_.empty(); });
    const auto errands = std::exchange(errands_, {});
    lock.unlock();
    for (const auto& tool_run : errands) tool_run();
  }

 private:
  std::mutex mutex_;
  std::condition_variable posted_;
  std::vector<std::function<void()>> errands_;
};

}  // namespace liga::cluster
