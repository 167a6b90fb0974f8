#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "liga/core/hash.hpp"

namespace liga::referee {

// Remembers what a digest stands for when it is not a stored program's. Any thread may use a registry.
template <typename Value>
class DigestRegistry {
 public:
  // Returns the digest of `description`, under which find() gives `value` from now on.
  Digest add(std::string_view description, Value value) {
    const Digest digest = Digest::of(description);
    const std::lock_guard lock(mutex_);
    values_[digest.bytes] = std::move(value);
    return digest;
  }

  [[nodiscard]] std::optional<Value> find(const Digest& digest) const {
    const std::lock_guard lock(mutex_);
    const auto found = values_.find(digest.bytes);
    return found == values_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  mutable std::mutex mutex_;
  std::map<Bytes32, Value> values_;
};

}  // namespace liga::referee
