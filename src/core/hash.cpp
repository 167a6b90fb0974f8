#include "liga/core/hash.hpp"

#include <sodium.h>

#include <span>

#include "liga/core/error.hpp"
#include "sodium_start.hpp"

namespace liga {
namespace {

void blake2b(std::span<std::uint8_t> out, std::span<const std::uint8_t> data, std::span<const std::uint8_t> key = {}) {
  start_sodium();
  crypto_generichash_blake2b(out.data(), out.size(), data.data(), data.size(), key.data(), key.size());
}

std::span<const std::uint8_t> bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

void put_little_endian(std::uint8_t* out, std::uint64_t number) {
  for (int i = 0; i < 8; ++i) out[i] = static_cast<std::uint8_t>(number >> (8 * i));
}

}  // namespace

std::string to_hex(const Bytes32& bytes) {
  std::array<char, 65> text{};
  return sodium_bin2hex(text.data(), text.size(), bytes.data(), bytes.size());
}

std::optional<Bytes32> from_hex(std::string_view text) {
  Bytes32 bytes{};
  if (text.size() != 2 * bytes.size()) return std::nullopt;
  if (sodium_hex2bin(bytes.data(), bytes.size(), text.data(), text.size(), nullptr, nullptr, nullptr) != 0) {
    return std::nullopt;
  }
  return bytes;
}

Digest Digest::of(std::string_view content) {
  Digest digest;
  blake2b(digest.bytes, bytes_of(content));
  return digest;
}

Key Key::random() {
  start_sodium();
  Key key;
  randombytes_buf(key.bytes.data(), key.bytes.size());
  return key;
}

Key Key::from_seed(std::string_view seed) { return {Digest::of(seed).bytes}; }

Key Key::for_fixture(std::uint64_t number) const {
  std::array<std::uint8_t, 8> data{};
  put_little_endian(data.data(), number);
  Key key;
  blake2b(key.bytes, data, bytes);
  return key;
}

Digest Key::commitment() const {
  Digest digest;
  blake2b(digest.bytes, bytes);
  return digest;
}

std::array<std::uint8_t, 64> Key::block(std::uint64_t deal, std::uint64_t index) const {
  std::array<std::uint8_t, 16> data{};
  put_little_endian(data.data(), deal);
  put_little_endian(data.data() + 8, index);
  std::array<std::uint8_t, 64> out{};
  blake2b(out, data, bytes);
  return out;
}

}  // namespace liga
