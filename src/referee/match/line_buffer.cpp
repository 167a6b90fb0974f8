#include "match/line_buffer.hpp"

#include <algorithm>
#include <cstring>

namespace liga::referee {

LineBuffer::Holds LineBuffer::scan() {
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

void LineBuffer::pop() { begin_ = scanned_ = std::min(scanned_ + 1, end_); }

std::span<char> LineBuffer::room() {
  if (begin_ != end_) std::memmove(bytes_.data(), bytes_.data() + begin_, end_ - begin_);
  scanned_ -= begin_;
  end_ -= begin_;
  begin_ = 0;
  return std::span(bytes_).subspan(end_);
}

}  // namespace liga::referee
