#include "requests/issued_slips.hpp"

namespace liga::web {

void IssuedSlips::keep(const std::string& key, Passwords passwords) {
  const std::lock_guard lock(mutex_);
  forget_old();
  kept_[key] = {std::move(passwords), std::chrono::steady_clock::now() + kKeptFor};
}

IssuedSlips::Passwords IssuedSlips::find(const std::string& key) {
  const std::lock_guard lock(mutex_);
  forget_old();
  const auto found = kept_.find(key);
  return found == kept_.end() ? Passwords() : found->second.passwords;
}

void IssuedSlips::forget_old() {
  std::erase_if(kept_, [](const auto& entry) { return entry.second.until < std::chrono::steady_clock::now(); });
}

}  // namespace liga::web
