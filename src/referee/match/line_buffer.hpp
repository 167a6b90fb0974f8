#pragma once

#include <algorithm>
#include <array>
#include <cstring>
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
  Holds scan() {
    for (;;) {
      while (scanned_ < end_ && bytes_[scanned_] != '\n') ++scanned_;
      const std::string_view line = front();
      if (line.size() - (line.ends_with('\r') ? 1 : 0) > kLongestLine) return Holds::overlong_line;
      if (scanned_ == end_) return Holds::no_line;
      if (std::ranges::any_of(line, [](char byte) { return byte != ' ' && byte != '\t' && byte != '\r'; }))
        return Holds::line;
      pop();
    }
  }

  // Returns the next line, or as much of it as has arrived. The view lasts until room() is next called.
  [[nodiscard]] std::string_view front() const { return {bytes_.data() + begin_, scanned_ - begin_}; }
  void pop() { begin_ = scanned_ = std::min(scanned_ + 1, end_); }

  // Returns the space to read more bytes into. The space is never empty while scan() finds no line.
  std::span<char> room() {
    if (begin_ != end_) std::memmove(bytes_.data(), bytes_.data() + begin_, end_ - begin_);
    scanned_ -= begin_;
    end_ -= begin_;
    begin_ = 0;
    return std::span(bytes_).subspan(end_);
  }
  void filled(std::size_t count) { end_ += count; }

 private:
  std::array<char, 4 * kLongestLine> bytes_;
  std::size_t begin_ = 0;
  std::size_t scanned_ = 0;  // the first line feed from begin_, or end_
  std::size_t end_ = 0;
};

}  // namespace liga::referee
