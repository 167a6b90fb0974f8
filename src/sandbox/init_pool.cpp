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
  std::erase_if(idle_, [&](const auto& init) { return init->killed_at < oldest; });
  const auto found = std::ranges::find(idle_, key, &InitProcess::key);
  if (found == idle_.end()) return nullptr;
  std::unique_ptr<InitProcess> init = std::move(*found);
  idle_.erase(found);
  return init;
}

void InitPool::keep(std::unique_ptr<InitProcess> init) {
  if (idle_.size() == kMostIdleInits) idle_.pop_front();
  idle_.push_back(std::move(init));
}

}  // namespace liga::sandbox
