#pragma once

#include <cmath>
#include <compare>
#include <cstdint>
#include <string>

#include "liga/core/message.hpp"

namespace liga {

// A game's own measure of a bot, such as chips, or a sum of such measures. It is kept to three decimal places, so sums
// are the same in whatever order they are made. It is a plain value that any thread may use.
class Score {
 public:
  constexpr Score(std::int64_t whole = 0) : value_(static_cast<double>(whole)) {}
  static Score nearest(double value) {
    Score score;
    score.value_ = (value == std::floor(value) ? value : std::round(value * 1000) / 1000) + 0.0;
    return score;
  }

  [[nodiscard]] double value() const { return value_; }
  // Writes the score with as many decimals as it has: "1260", "0.5", or in Polish "0,5".
  [[nodiscard]] std::string text(Locale locale = Locale::en) const;

  Score& operator+=(Score other) { return *this = nearest(value_ + other.value_); }
  friend Score operator+(Score one, Score other) { return one += other; }
  friend Score operator-(Score one, Score other) { return nearest(one.value_ - other.value_); }
  auto operator<=>(const Score&) const = default;

 private:
  double value_;
};

}  // namespace liga
