#pragma once

#include <string_view>
#include <vector>

#include "liga/core/bytes.hpp"
#include "liga/model/error_passage.hpp"

namespace liga::referee {

// Keeps a bot's standard error deal by deal, in bounded memory. When the text outgrows its room, every deal gets the
// same share of that room and keeps its start and its end. The newest deal, which may hold a crash, is spared.
class PassageKeeper {
 public:
  static constexpr std::size_t kMostForADeal = 8 * kKiB;
  static constexpr std::size_t kMostForAMatch = 256 * kKiB;
  // After this many passages, only the newest one keeps any text.
  static constexpr std::size_t kMostPassages = 10'000;

  // Deals must come in order. `has_sure_start` counts only with a deal's first bytes.
  void append(int deal, bool has_sure_start, std::string_view bytes);
  [[nodiscard]] int last_deal() const { return passages_.empty() ? 0 : passages_.back().deal; }
  // Returns the passages, as those of `seat`. Call it once.
  std::vector<ErrorPassage> take(std::size_t seat);

 private:
  void close_newest();

  std::vector<ErrorPassage> passages_;
  std::size_t share_ = kMostForADeal;
  std::size_t kept_ = 0;  // the bytes of text in all passages but the newest
};

}  // namespace liga::referee
