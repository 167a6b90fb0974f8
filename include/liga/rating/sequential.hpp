#pragma once

#include <optional>
#include <string_view>

#include "liga/rating/lead.hpp"

// Tests whether one bot is stronger than another. These are plain values that any thread may use.
namespace liga::rating {

// H0 is that the lead is `elo0`, and H1 that it is `elo1`.
enum class Hypothesis { h0, h1 };

// What a test says of the first bot.
enum class Conclusion { stronger, not_much_weaker, not_stronger, weaker };

// Where a sequential test stands.
struct TestState {
  double evidence = 0;
  std::optional<Conclusion> conclusion;  // set once a hypothesis is accepted
  bool is_final = false;                 // the test needs no more observations
};

// The generalized sequential probability ratio test. Ask it after each observation, in an order fixed beforehand.
struct SequentialTest {
  enum class Scale { normalized, logistic };

  // The evidence that accepts a hypothesis. It is ln 19, for error rates of 0.05 each way.
  static constexpr double kBound = 2.9444389791664403;

  double elo0 = 0;
  double elo1 = 20;
  Scale scale = Scale::normalized;

  // Parses "ELO0,ELO1". Throws UsageError unless these are two rising numbers from -150 to 150.
  static SequentialTest parse(std::string_view bounds, Scale scale);

  // Gives the logarithm of the likelihood ratio of H1 to H0. `games` is the number of games in one observation.
  [[nodiscard]] double evidence(const Histogram& tally, std::int64_t games) const;
  static std::optional<Hypothesis> accepted(double evidence);

  // H0 alone does not tell a weaker bot from a level one. Unless `elo0` is negative, a finding of H0 is therefore final
  // only when the same test from the second bot's side has decided too (Armitage's test of three hypotheses).
  [[nodiscard]] TestState state_after(const Histogram& tally, std::int64_t games) const;
};

// Tests whether a bot takes at least the share `need` from its opponent, with a draw as half a win. A bot whose true
// share is kMargin above or below that is judged rightly at least 19 times in 20. Returns nothing while more
// observations are needed, which is never so after kMostObservations.
struct ShareTest {
  static constexpr double kMargin = 0.05;
  static constexpr std::int64_t kMostObservations = 1500;

  double need = 0.5;

  [[nodiscard]] std::optional<bool> passes(const Histogram& tally) const;
};

}  // namespace liga::rating
