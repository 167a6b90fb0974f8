#include "liga/core/hash.hpp"

#include <boost/endian/conversion.hpp>
#include <sodium.h>

#include <span>

#include "sodium_start.hpp"

namespace liga {
namespace {

template <std::size_t Size>
std::array<std::uint8_t, Size> blake2b(std::span<const std::uint8_t> data, std::span<const std::uint8_t> key = {}) {
  start_sodium();
  std::array<std::uint8_t, Size> hash{};
  crypto_generichash_blake2b(hash.data(), hash.size(), data.data(), data.size(), key.data(), key.size());
  return hash;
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
  return {blake2b<32>({reinterpret_cast<const std::uint8_t*>(content.data()), content.size()})};
}

SecretKey SecretKey::random() {
  start_sodium();
  SecretKey key;
  randombytes_buf(key.bytes.data(), key.bytes.size());
  return key;
}

SecretKey SecretKey::from_seed(std::string_view seed) { return {Digest::of(seed).bytes}; }

SecretKey SecretKey::for_fixture(std::uint64_t number) const {
  std::array<std::uint8_t, 8> data{};
  boost::endian::store_little_u64(data.data(), number);
  return {blake2b<32>(data, bytes)};
}

Digest SecretKey::commitment() const { return {blake2b<32>(bytes)}; }

std::array<std::uint8_t, 64> SecretKey::block(std::uint64_t deal, std::uint64_t index) const {
  std::array<std::uint8_t, 16> data{};
  boost::endian::store_little_u64(data.data(), deal);
  boost::endian::store_little_u64(data.data() + 8, index);
  return blake2b<64>(data, bytes);
}

}  // namespace liga
