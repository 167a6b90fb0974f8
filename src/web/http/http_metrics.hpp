#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "liga/model/ids.hpp"

namespace liga::web {

// What the site counts in memory, for its limits and its metrics. Any thread may use it.
class HttpMetrics {
 public:
  // An upload is arriving for as long as the result lives. `others` is set to how many more of the account's are.
  std::shared_ptr<void> note_upload(AccountId account, std::int64_t& others);

  void note_request(const std::string& route, int status);
  std::map<std::pair<std::string, int>, std::int64_t> requests();

 private:
  std::mutex mutex_;
  std::map<AccountId, std::int64_t> uploads_;
  std::map<std::pair<std::string, int>, std::int64_t> requests_;
};

}  // namespace liga::web
