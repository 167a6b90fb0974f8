#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "liga/core/hash.hpp"

namespace liga {

// Where a game's cards come from. Matches use KeyedShuffler; the conformance suite has one that redeals hidden cards.
class Shuffler {
 public:
  virtual ~Shuffler() = default;

  // Puts the first `count` places of `pack`, which has at most 256, in their order for deal number `deal`.
  virtual void shuffle(int deal, std::span<std::uint8_t> pack, std::size_t count) const = 0;
};

// The shuffle of docs/deals.md: a function of the key and the deal's number alone.
class KeyedShuffler final : public Shuffler {
 public:
  explicit KeyedShuffler(const Key& key) : key_(key) {}
  void shuffle(int deal, std::span<std::uint8_t> pack, std::size_t count) const override;

 private:
  Key key_;
};

}  // namespace liga
