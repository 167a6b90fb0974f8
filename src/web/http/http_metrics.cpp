#include "http/http_metrics.hpp"

namespace liga::web {

std::shared_ptr<void> HttpMetrics::note_upload(AccountId account, std::int64_t& others) {
  {
    const std::lock_guard lock(mutex_);
    others = uploads_[account]++;
  }
  return {this, [this, account](void*) {
            const std::lock_guard lock(mutex_);
            if (--uploads_[account] == 0) uploads_.erase(account);
          }};
}

void HttpMetrics::note_request(const std::string& route, int status) {
  const std::lock_guard lock(mutex_);
  ++requests_[{route, status}];
}

std::map<std::pair<std::string, int>, std::int64_t> HttpMetrics::requests() {
  const std::lock_guard lock(mutex_);
  return requests_;
}

}  // namespace liga::web
