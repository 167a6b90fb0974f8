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

// Keeps a form from acting twice after a double click. It also holds any passwords that the form made, in memory only
// and for kKeptFor, so that their slips can be printed. Any thread may use it.
class SingleUseForms {
 public:
  using Passwords = std::vector<league::IssuedPassword>;
  static constexpr std::chrono::minutes kKeptFor{30};

  // Runs `act` unless it has run, or is running, under this key, and returns or throws as that one run does. After a
  // run that has thrown, the key is free again.
  Passwords run(const std::string& key, const std::function<Passwords()>& act);
  // Returns the passwords of a finished run, or nothing if there was none or kKeptFor has passed.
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
