#pragma once

#include <optional>
#include <string_view>

#include "liga/rating/lead.hpp"

namespace liga::rating {

// H0 is that the lead is `elo0`, and H1 that it is `elo1`.
enum class Hypothesis { h0, h1 };

// What a test says of the first bot.
enum class Conclusion { stronger, not_much_weaker, not_stronger, weaker };

// Where a sequential test stands.
struct TestState {
  double evidence = 0;
  std::optional<Conclusion> conclusion;  // once a hypothesis is accepted
  bool is_final = false;                 // more observations are not wanted
};

// The generalized sequential probability ratio test. Ask it after each observation, in an order fixed beforehand.
struct SequentialTest {
  enum class Scale { normalized, logistic };

  // ln 19, for error rates of 0.05 each way.
  static constexpr double kBound = 2.9444389791664403;

  double elo0 = 0;
  double elo1 = 20;
  Scale scale = Scale::normalized;

  // "ELO0,ELO1". Throws UsageError.
  static SequentialTest parse(std::string_view bounds, Scale scale);

  // The logarithm of the likelihood ratio of H1 to H0. `games` are in each observation.
  [[nodiscard]] double evidence(const Histogram& tally, std::int64_t games) const;
  static std::optional<Hypothesis> accepted(double evidence);

  // H0 alone does not tell a weaker bot from a level one. Unless `elo0` is negative, a finding of H0 is therefore final
  // only when the same test from the second bot's side has decided too (Armitage's test of three hypotheses).
  [[nodiscard]] TestState judge(const Histogram& tally, std::int64_t games) const;
};

}  // namespace liga::rating
