#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "liga/core/error.hpp"

namespace liga {

// Liga's binary formats are runs of numbers and texts. A number takes seven bits a byte, lowest first, with the top bit
// set on every byte but its last. A text is its length, then its bytes. The writers and ByteReader are defined in this
// header, so that the sandbox's helper can use them without linking core.

constexpr std::size_t kLongestNumber = 10;

// `out` needs room for kLongestNumber bytes. Gives the position after the last byte written.
inline char* put_number(char* out, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) *out++ = static_cast<char>(number | 0x80);
  *out++ = static_cast<char>(number);
  return out;
}

inline void put_number(std::string& out, std::uint64_t number) {
  std::array<char, kLongestNumber> bytes;
  out.append(bytes.data(), put_number(bytes.data(), number) - bytes.data());
}

inline void put_text(std::string& out, std::string_view text) {
  put_number(out, text.size());
  out.append(text);
}

// This error is thrown when stored bytes do not follow their format.
class DamagedData : public Error {
 public:
  DamagedData() : Error("the stored data is damaged") {}
};

// Reads what the functions above wrote, on one thread. It borrows the bytes, and throws DamagedData if they end too
// soon.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }

  std::uint64_t number() {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<std::uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      number |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return number;
    }
    throw DamagedData();
  }

  std::uint64_t number_up_to(std::uint64_t most) {
    const std::uint64_t value = number();
    if (value > most) throw DamagedData();
    return value;
  }

  std::string_view text() {
    const std::uint64_t size = number();
    if (size > rest_.size()) throw DamagedData();
    const std::string_view text = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return text;
  }

 private:
  std::string_view rest_;
};

constexpr std::uint64_t kKiB = 1024;
constexpr std::uint64_t kMiB = 1024 * kKiB;

}  // namespace liga
