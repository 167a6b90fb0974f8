#pragma once

#include <string>

namespace liga::cli {

// A parameter of `liga tune`, typed as NAME=START:LOW..HIGH. It is a plain value.
struct TunedParameter {
  std::string name;
  double start = 0;
  double low = 0;
  double high = 1;
  bool is_whole = false;  // all three were typed as whole numbers

  // Throws UsageError.
  static TunedParameter parse(const std::string& typed);

  [[nodiscard]] double start_share() const { return (start - low) / (high - low); }
  // Returns the value at a share of the way from `low` to `high`, as a bot is given it. `dither` is from 0 to 1, and
  // says from what fraction on a whole number is rounded up.
  [[nodiscard]] std::string text_at(double share, double dither = 0.5) const;
};

}  // namespace liga::cli
