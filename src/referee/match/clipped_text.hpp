#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace liga::referee {

// Keeps the start and the end of a stream of any length.
class ClippedText {
 public:
  static constexpr std::size_t kKeptAtEachEnd = 32768;

  void append(std::string_view bytes);
  [[nodiscard]] bool empty() const { return total_ == 0; }
  // Returns both ends, with a line between them that says how much was cut, if anything was.
  [[nodiscard]] std::string text() const;

 private:
  std::string head_;
  std::string tail_;
  std::uint64_t total_ = 0;
};

}  // namespace liga::referee
