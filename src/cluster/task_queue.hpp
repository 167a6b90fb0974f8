#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

namespace liga::cluster {

// Holds tasks that any thread may post for the one thread that runs them.
class TaskQueue {
 public:
  void post(std::function<void()> task) {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
    posted_.notify_one();
  }

  void wake() {
    post([] {});
  }

  // Runs the posted tasks in order, waiting up to `patience` if there are none. If one throws, the rest are dropped.
  void run(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    posted_.wait_for(lock, patience, [&] { return !tasks_.empty(); });
    const auto tasks = std::exchange(tasks_, {});
    lock.unlock();
    for (const auto& task : tasks) task();
  }

 private:
  std::mutex mutex_;
  std::condition_variable posted_;
  std::vector<std::function<void()>> tasks_;
};

}  // namespace liga::cluster
