#include "liga/core/shuffler.hpp"

#include <utility>

#include "liga/core/assert.hpp"

namespace liga {

void KeyedShuffler::shuffle(int deal, std::span<std::uint8_t> pack, std::size_t count) const {
  LIGA_ASSERT(count <= pack.size() && pack.size() <= 256);
  std::uint64_t index = 0;
  auto block = key_.block(deal, index);
  std::size_t used = 0;
  for (std::size_t place = 0; place < count;) {
    if (used == block.size()) {
      block = key_.block(deal, ++index);
      used = 0;
    }
    const unsigned byte = block[used++];
    const auto left = static_cast<unsigned>(pack.size() - place);
    const unsigned pick = byte % left;
    // Bytes in the last, incomplete run of `left` values would favour the first cards.
    if (byte - pick + left > 256) continue;
    std::swap(pack[place], pack[place + pick]);
    ++place;
  }
}

}  // namespace liga
