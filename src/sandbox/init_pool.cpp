#include "init_pool.hpp"

#include <algorithm>

#include "protocol/init_messages.hpp"

namespace liga::sandbox {
namespace {

// This is enough for the largest table and its judge.
constexpr std::size_t kMostIdleInits = 9;

}  // namespace

std::unique_ptr<InitProcess> InitPool::take(const std::string& key) {
  // An init is given up well before it would exit by itself.
  const auto oldest = std::chrono::steady_clock::now() - kLongestIdleInit / 2;
  while (!idle_.empty() && idle_.front().since < oldest) idle_.pop_front();
  const auto found = std::ranges::find_if(idle_, [&](const Idle& idle) { return idle.init->key == key; });
  if (found == idle_.end()) return nullptr;
  std::unique_ptr<InitProcess> init = std::move(found->init);
  idle_.erase(found);
  return init;
}

void InitPool::keep(std::unique_ptr<InitProcess> init) {
  if (idle_.size() == kMostIdleInits) idle_.pop_front();
  idle_.push_back({std::move(init), std::chrono::steady_clock::now()});
}

}  // namespace liga::sandbox
