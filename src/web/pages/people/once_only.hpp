#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "liga/league/accounts/class_list.hpp"

namespace liga::web {

// Keeps a form that changes accounts from acting twice, as a double click would make it, and holds the passwords that
// it made until their slips are printed. They are held in memory only, and for a short time. Any thread may use it.
class OnceOnly {
 public:
  using Passwords = std::vector<league::IssuedPassword>;
  static constexpr std::chrono::minutes kKeptFor{30};

  // Runs `act` unless it has run, or is running, under this key, and gives what that one run gives or throws. After a
  // run that has thrown, the key is free again.
  Passwords run(const std::string& key, const std::function<Passwords()>& act);
  // Nothing if no run under this key has finished, or if it is forgotten.
  std::optional<Passwords> find(const std::string& key);

 private:
  struct Run {
    std::shared_future<Passwords> result;
    std::optional<std::chrono::steady_clock::time_point> finished_at;
  };

  void forget_old();

  std::mutex mutex_;
  std::map<std::string, Run> runs_;
};

}  // namespace liga::web
