#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "liga/league/accounts/class_list.hpp"

namespace liga::web {

// Holds the passwords that an organiser has just made, in memory only and for kKeptFor, so that their slips can be
// printed. The RequestHandler owns it, and any thread may use it.
class IssuedSlips {
 public:
  using Passwords = std::vector<league::IssuedPassword>;
  static constexpr std::chrono::minutes kKeptFor{30};

  void keep(const std::string& key, Passwords passwords);
  // Returns no passwords for an unknown key, or once kKeptFor has passed.
  Passwords find(const std::string& key);

 private:
  struct Kept {
    Passwords passwords;
    std::chrono::steady_clock::time_point until;
  };

  void forget_old();

  std::mutex mutex_;
  std::map<std::string, Kept> kept_;
};

}  // namespace liga::web
