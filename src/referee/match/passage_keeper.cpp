#include "match/passage_keeper.hpp"

#include <algorithm>

namespace liga::referee {
namespace {

// Cuts the middle out of a passage that has more than `most` bytes, and returns how many it keeps.
std::size_t shorten(ErrorPassage& passage, std::size_t most) {
  const std::size_t size = passage.head.size() + passage.tail.size();
  if (size <= most) return size;
  const std::string whole = passage.head + passage.tail;
  const std::size_t half = most / 2;
  passage.head = whole.substr(0, half);
  passage.tail = whole.substr(size - half);
  passage.head.shrink_to_fit();
  passage.tail.shrink_to_fit();
  passage.cut += size - 2 * half;
  return 2 * half;
}

}  // namespace

void PassageKeeper::append(int deal, bool has_sure_start, std::string_view bytes) {
  if (passages_.empty() || deal != last_deal()) {
    close_newest();
    passages_.push_back({.deal = deal, .last_deal = deal, .has_sure_start = has_sure_start});
  }
  ErrorPassage& newest = passages_.back();
  (newest.cut == 0 ? newest.head : newest.tail) += bytes;
  // The passage is shortened only now and then, so that a stream of single bytes is not moved again for each byte.
  if (newest.head.size() + newest.tail.size() > 2 * kMostForADeal) shorten(newest, kMostForADeal);
}

void PassageKeeper::close_newest() {
  if (passages_.empty()) return;
  kept_ += shorten(passages_.back(), passages_.size() > kMostPassages ? 0 : share_);
  if (passages_.size() > kMostPassages + 1) {
    ErrorPassage& unkept = passages_[kMostPassages];
    unkept.last_deal = passages_.back().deal;
    unkept.cut += passages_.back().cut;
    passages_.pop_back();
  }
  while (kept_ > kMostForAMatch) {
    share_ = share_ * 3 / 4;
    kept_ = 0;
    for (ErrorPassage& passage : passages_) kept_ += shorten(passage, share_);
  }
}

std::vector<ErrorPassage> PassageKeeper::take(std::size_t seat) {
  if (!passages_.empty()) shorten(passages_.back(), kMostForADeal);
  for (ErrorPassage& passage : passages_) passage.seat = seat;
  return std::move(passages_);
}

}  // namespace liga::referee
