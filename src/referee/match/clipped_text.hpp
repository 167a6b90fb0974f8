#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "liga/model/match_record.hpp"

namespace liga::referee {

// Keeps the start and the end of a stream of any length.
class ClippedText {
 public:
  static constexpr std::size_t kKeptAtEachEnd = kErrorsKeptAtEachEnd;

  void append(std::string_view bytes) {
    total_ += bytes.size();
    const std::size_t for_head = std::min(bytes.size(), kKeptAtEachEnd - head_.size());
    head_ += bytes.substr(0, for_head);
    bytes.remove_prefix(for_head);
    tail_ += bytes.substr(bytes.size() - std::min(bytes.size(), kKeptAtEachEnd));
    // The tail is trimmed only now and then, so that a stream of single bytes is not moved again for each byte.
    if (tail_.size() >= 2 * kKeptAtEachEnd) tail_.erase(0, tail_.size() - kKeptAtEachEnd);
  }

  [[nodiscard]] bool empty() const { return total_ == 0; }
  // Returns both ends, with a line between them that says how much was cut, if anything was.
  [[nodiscard]] std::string text() const {
    if (total_ <= 2 * kKeptAtEachEnd) return head_ + tail_;
    return fmt::format("{}\n[... {}{}{}", head_, total_ - 2 * kKeptAtEachEnd, kEndOfCutMark,
                       std::string_view(tail_).substr(tail_.size() - kKeptAtEachEnd));
  }

 private:
  std::string head_;
  std::string tail_;
  std::uint64_t total_ = 0;
};

}  // namespace liga::referee
