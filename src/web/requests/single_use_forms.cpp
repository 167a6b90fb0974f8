#include "requests/single_use_forms.hpp"

namespace liga::web {

SingleUseForms::Passwords SingleUseForms::run(const std::string& key, const std::function<Passwords()>& act) {
  std::promise<Passwords> promise;
  std::unique_lock lock(mutex_);
  forget_old();
  const auto [entry, is_first] = runs_.try_emplace(key, Run{promise.get_future().share()});
  const std::shared_future<Passwords> result = entry->second.result;
  lock.unlock();
  if (!is_first) return result.get();
  try {
    Passwords passwords = act();
    lock.lock();
    promise.set_value(std::move(passwords));
    entry->second.finished_at = std::chrono::steady_clock::now();
  } catch (...) {
    if (!lock.owns_lock()) lock.lock();
    promise.set_exception(std::current_exception());
    runs_.erase(entry);
  }
  return result.get();
}

std::optional<SingleUseForms::Passwords> SingleUseForms::find(const std::string& key) {
  const std::lock_guard lock(mutex_);
  forget_old();
  const auto entry = runs_.find(key);
  if (entry == runs_.end() || !entry->second.finished_at) return std::nullopt;
  return entry->second.result.get();
}

void SingleUseForms::forget_old() {
  const auto oldest = std::chrono::steady_clock::now() - kKeptFor;
  std::erase_if(runs_,
                [&](const auto& entry) { return entry.second.finished_at && entry.second.finished_at < oldest; });
}

}  // namespace liga::web
