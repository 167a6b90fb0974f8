#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <utility>

namespace liga::web {

// Counts the answered requests by route and status, for /metrics. Any thread may use it.
class HttpMetrics {
 public:
  using Counts = std::map<std::pair<std::string, int>, std::int64_t>;

  void count_request(const std::string& route, int status) {
    const std::lock_guard lock(mutex_);
    ++requests_[{route, status}];
  }

  Counts requests() {
    const std::lock_guard lock(mutex_);
    return requests_;
  }

 private:
  std::mutex mutex_;
  Counts requests_;
};

}  // namespace liga::web
