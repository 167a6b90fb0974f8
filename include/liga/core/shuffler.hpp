#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "liga/core/hash.hpp"

namespace liga {

// The source of a game's cards. Matches use KeyedShuffler, and the conformance suite has one that redeals hidden cards.
// The caller owns the shuffler and keeps it alive while a match uses it.
class Shuffler {
 public:
  virtual ~Shuffler() = default;

  // Puts the first `count` places of `pack`, which has at most 256, in their order for deal number `deal`.
  virtual void shuffle(int deal, std::span<std::uint8_t> pack, std::size_t count) const = 0;
};

// Shuffles as docs/deals.md specifies. The order depends only on the key and the deal, so threads may share one.
class KeyedShuffler final : public Shuffler {
 public:
  explicit KeyedShuffler(const SecretKey& key) : key_(key) {}
  void shuffle(int deal, std::span<std::uint8_t> pack, std::size_t count) const override;

 private:
  SecretKey key_;
};

}  // namespace liga
