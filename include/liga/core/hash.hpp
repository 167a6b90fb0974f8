#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Digests and keys are plain values that any thread may use. Making one throws HostError if libsodium cannot start.
namespace liga {

using Bytes32 = std::array<std::uint8_t, 32>;

std::string to_hex(const Bytes32& bytes);
std::optional<Bytes32> from_hex(std::string_view text);

// The BLAKE2b-256 hash of some content, by which the content is stored and found.
struct Digest {
  Bytes32 bytes{};

  static Digest of(std::string_view content);
  [[nodiscard]] std::string hex() const { return to_hex(bytes); }
  bool operator==(const Digest&) const = default;
};

// The secret of a round or of one fixture, from which the cards are derived. docs/deals.md specifies each derivation.
struct SecretKey {
  Bytes32 bytes{};

  // Draws a key from the system's random generator.
  static SecretKey random();
  static SecretKey from_seed(std::string_view seed);

  // Derives the key of a fixture from this key, which is the secret of its round.
  [[nodiscard]] SecretKey for_fixture(std::uint64_t number) const;
  // Gives the digest that a round publishes in place of its secret while it is played.
  [[nodiscard]] Digest commitment() const;
  // Gives block number `index` of the stream of bytes from which deal `deal` is shuffled.
  [[nodiscard]] std::array<std::uint8_t, 64> block(std::uint64_t deal, std::uint64_t index) const;

  [[nodiscard]] std::string hex() const { return to_hex(bytes); }
  bool operator==(const SecretKey&) const = default;
};

}  // namespace liga
