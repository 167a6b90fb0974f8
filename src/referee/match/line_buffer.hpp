#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>

namespace liga::referee {

// Cuts what a bot writes into lines, in fixed memory.
class LineBuffer {
 public:
  // The games that are compiled in take lines of up to this length, and skip blank ones.
  static constexpr std::size_t kLongestLine = 4096;

  struct Rules {
    std::size_t longest = kLongestLine;  // This does not count the line's ending.
    bool keeps_blank_lines = false;
  };

  enum class Holds { no_line, line, overlong_line };

  LineBuffer() : LineBuffer(Rules()) {}
  explicit LineBuffer(Rules rules) : rules_(rules) {}

  [[nodiscard]] std::size_t longest() const { return rules_.longest; }

  // Drops the lines that do not count, and says what comes next.
  Holds scan() {
    for (;;) {
      while (scanned_ < end_ && bytes_[scanned_] != '\n') ++scanned_;
      const std::string_view line = front();
      if (line.size() - (line.ends_with('\r') ? 1 : 0) > rules_.longest) return Holds::overlong_line;
      if (scanned_ == end_) return Holds::no_line;
      if (rules_.keeps_blank_lines ||
          std::ranges::any_of(line, [](char byte) { return byte != ' ' && byte != '\t' && byte != '\r'; }))
        return Holds::line;
      pop();
    }
  }

  // Returns the next line, or as much of it as has arrived. The view lasts until room() is next called.
  [[nodiscard]] std::string_view front() const { return {bytes_.get() + begin_, scanned_ - begin_}; }
  void pop() { begin_ = scanned_ = std::min(scanned_ + 1, end_); }

  // Returns the space to read more bytes into. The space is never empty while scan() finds no line.
  std::span<char> room() {
    if (begin_ != end_) std::memmove(bytes_.get(), bytes_.get() + begin_, end_ - begin_);
    scanned_ -= begin_;
    end_ -= begin_;
    begin_ = 0;
    return std::span(bytes_.get(), capacity()).subspan(end_);
  }
  void filled(std::size_t count) { end_ += count; }

 private:
  [[nodiscard]] std::size_t capacity() const { return rules_.longest + 3 * kLongestLine; }

  Rules rules_;
  std::unique_ptr<char[]> bytes_ = std::make_unique_for_overwrite<char[]>(capacity());
  std::size_t begin_ = 0;
  std::size_t scanned_ = 0;  // the first line feed from begin_, or end_
  std::size_t end_ = 0;
};

}  // namespace liga::referee
