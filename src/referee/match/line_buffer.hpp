#pragma once

#include <array>
#include <span>
#include <string_view>

namespace liga::referee {

// Cuts what a bot writes into lines, in fixed memory.
class LineBuffer {
 public:
  // This limit does not count the line's ending.
  static constexpr std::size_t kLongestLine = 4096;

  enum class Holds { no_line, line, overlong_line };

  // Drops blank lines, and says what comes next.
  Holds scan();
  // Returns the next line, or as much of it as has arrived. The view lasts until room() is next called.
  [[nodiscard]] std::string_view front() const { return {bytes_.data() + begin_, scanned_ - begin_}; }
  void pop();

  // Returns the space to read more bytes into. The space is never empty while scan() finds no line.
  std::span<char> room();
  void filled(std::size_t count) { end_ += count; }

 private:
  std::array<char, 4 * kLongestLine> bytes_;
  std::size_t begin_ = 0;
  std::size_t scanned_ = 0;  // the first line feed from begin_, or end_
  std::size_t end_ = 0;
};

}  // namespace liga::referee
