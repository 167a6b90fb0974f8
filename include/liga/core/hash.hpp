#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace liga {

using Bytes32 = std::array<std::uint8_t, 32>;

std::string to_hex(const Bytes32& bytes);
std::optional<Bytes32> from_hex(std::string_view text);

// The name of some content: its BLAKE2b-256 hash.
struct Digest {
  Bytes32 bytes{};

  static Digest of(std::string_view content);
  [[nodiscard]] std::string hex() const { return to_hex(bytes); }
  bool operator==(const Digest&) const = default;
};

// A secret from which cards follow: a round's, or one fixture's. docs/deals.md specifies each derivation.
struct Key {
  Bytes32 bytes{};

  // From the system's generator.
  static Key random();
  static Key from_seed(std::string_view seed);

  // The key of a fixture, where this is the secret of its round.
  [[nodiscard]] Key for_fixture(std::uint64_t number) const;
  // What a round publishes in place of its secret while it is played.
  [[nodiscard]] Digest commitment() const;
  // The 64 bytes numbered `index` of the stream from which deal `deal` is shuffled.
  [[nodiscard]] std::array<std::uint8_t, 64> block(std::uint64_t deal, std::uint64_t index) const;

  [[nodiscard]] std::string hex() const { return to_hex(bytes); }
  bool operator==(const Key&) const = default;
};

}  // namespace liga
