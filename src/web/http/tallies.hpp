#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "liga/model/ids.hpp"

namespace liga::web {

// What the site counts in memory, for its limits and its metrics. Any thread may use it.
class Tallies {
 public:
  // A try at a name's password counts as wrong until it is forgiven, so that many at once are no way round the limit.
  // Throws TooMany.
  void note_guess(const std::string& name);
  void forgive(const std::string& name);
  // All of them, once the organiser has given the name a new password.
  void forget(const std::string& name);

  // An upload is arriving for as long as the result lives. `others` is set to how many more of the account's are.
  std::shared_ptr<void> note_upload(AccountId account, std::int64_t& others);

  void note_request(const std::string& route, int status);
  std::map<std::pair<std::string, int>, std::int64_t> requests();

 private:
  struct Guesses {
    int count = 0;
    std::chrono::steady_clock::time_point until;
  };

  std::mutex mutex_;
  std::map<std::string, Guesses> guesses_;
  std::map<AccountId, std::int64_t> uploads_;
  std::map<std::pair<std::string, int>, std::int64_t> requests_;
};

}  // namespace liga::web
