#pragma once

#include <string>
#include <vector>

#include "liga/model/json.hpp"
#include "liga/rating/head_to_head.hpp"

namespace liga::cli {

// How `liga match` tells whether its first bot is better than its second.
struct Judging {
  rating::HeadToHead contest;
  std::string measure;  // what a score counts
  std::vector<std::string> names;
  std::vector<std::string> opponents;

  // From 0 at the lower bound to 1 at the upper, and in words.
  [[nodiscard]] double between_bounds() const;
  [[nodiscard]] std::string progress() const;

  // "lead" or "difference", and "sprt".
  [[nodiscard]] Json json() const;
  [[nodiscard]] std::string words() const;

 private:
  [[nodiscard]] std::string evidence_in_words() const;
  [[nodiscard]] std::string lead_in_words() const;
  [[nodiscard]] std::string difference_in_words() const;
  [[nodiscard]] std::string test_in_words(const rating::SequentialTest& test) const;
};

}  // namespace liga::cli
