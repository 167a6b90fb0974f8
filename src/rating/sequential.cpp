#include "liga/rating/sequential.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>

#include "liga/core/error.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "statistics.hpp"

namespace liga::rating {
namespace {

using Distribution = std::vector<double>;  // a weight for each bin

// Beyond this the normalized fit no longer settles for a tally that is all in one bin.
constexpr double kLargestElo = 150;
constexpr double kEmptyBin = 0.001;

// Finds the distribution that makes `seen` likeliest, among those under which `constraint` has a mean of zero.
Distribution likeliest(const Distribution& seen, const Distribution& constraint) {
  const auto [least, most] = std::ranges::minmax(constraint);
  if (least >= 0 || most <= 0) return seen;
  double low = -1 / most;
  double high = -1 / least;
  for (int halving = 0; halving < 52; ++halving) {
    const double middle = (low + high) / 2;
    double sum = 0;
    for (std::size_t bin = 0; bin < seen.size(); ++bin)
      sum += seen[bin] * constraint[bin] / (1 + middle * constraint[bin]);
    (sum > 0 ? low : high) = middle;
  }
  Distribution distribution = seen;
  for (std::size_t bin = 0; bin < seen.size(); ++bin) distribution[bin] /= 1 + (low + high) / 2 * constraint[bin];
  return distribution;
}

Distribution with_logistic_lead(const Distribution& seen, double elo) {
  Distribution constraint(seen.size());
  for (std::size_t bin = 0; bin < seen.size(); ++bin)
    constraint[bin] = share_of(bin, seen.size()) - expected_share(elo / kEloUnit);
  return likeliest(seen, constraint);
}

// The constraint depends on the distribution's own deviation, so it is refined step by step.
Distribution with_normalized_lead(const Distribution& seen, double elo, std::int64_t games) {
  const double deviations = std::sqrt(games) * elo / (2 * kEloUnit);
  Distribution distribution(seen.size(), 1);
  Distribution constraint(seen.size());
  for (int round = 0; round < 10; ++round) {
    const Moments before = moments_of(distribution);
    for (std::size_t bin = 0; bin < seen.size(); ++bin) {
      const double share = share_of(bin, seen.size());
      constraint[bin] =
          share - 0.5 - deviations * before.deviation / 2 * (1 + std::pow((share - before.mean) / before.deviation, 2));
    }
    distribution = likeliest(seen, constraint);
    if (std::abs(moments_of(distribution).deviation - before.deviation) < 1e-9) break;
  }
  return distribution;
}

std::optional<double> parse_elo(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double elo = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), elo);
  return error == std::errc() && end == text.data() + text.size() && std::abs(elo) <= kLargestElo ? std::optional(elo)
                                                                                                  : std::nullopt;
}

}  // namespace

SequentialTest SequentialTest::parse(std::string_view bounds, Scale scale) {
  const std::size_t comma = bounds.find(',');
  const auto low = parse_elo(bounds.substr(0, comma));
  const auto high = comma == std::string_view::npos ? std::nullopt : parse_elo(bounds.substr(comma + 1));
  if (!low || !high || *low >= *high) {
    throw UsageError(
        Message{"sequential.bounds", {{"most", static_cast<std::int64_t>(kLargestElo)}, {"typed", excerpt(bounds)}}});
  }
  return {*low, *high, scale};
}

double SequentialTest::evidence(const Histogram& tally, std::int64_t games) const {
  Distribution seen;
  for (const std::int64_t count : tally) seen.push_back(std::max(static_cast<double>(count), kEmptyBin));
  const auto fitted = [&](double elo) {
    return scale == Scale::logistic ? with_logistic_lead(seen, elo) : with_normalized_lead(seen, elo, games);
  };
  const Distribution under_h0 = fitted(elo0);
  const Distribution under_h1 = fitted(elo1);
  double sum = 0;
  for (std::size_t bin = 0; bin < seen.size(); ++bin) sum += seen[bin] * std::log(under_h1[bin] / under_h0[bin]);
  return sum;
}

std::optional<Hypothesis> SequentialTest::accepted(double evidence) {
  if (std::abs(evidence) < kBound) return std::nullopt;
  return evidence > 0 ? Hypothesis::h1 : Hypothesis::h0;
}

TestState SequentialTest::state_after(const Histogram& tally, std::int64_t games) const {
  const double ratio = evidence(tally, games);
  const auto hypothesis = accepted(ratio);
  if (!hypothesis) return {ratio, std::nullopt, false};
  if (hypothesis == Hypothesis::h1)
    return {ratio, elo0 >= 0 ? Conclusion::stronger : Conclusion::not_much_weaker, true};

  const Lead lead = lead_of(tally, games);
  const bool is_behind = elo1 <= 0 || lead.elo < -lead.error;
  if (elo0 < 0) return {ratio, is_behind ? Conclusion::weaker : Conclusion::not_stronger, true};
  const auto reversed = accepted(evidence(Histogram(tally.rbegin(), tally.rend()), games));
  return {ratio, is_behind || reversed == Hypothesis::h1 ? Conclusion::weaker : Conclusion::not_stronger,
          reversed.has_value()};
}

std::optional<bool> ShareTest::passes(const Histogram& tally) const {
  // ln 19 would allow one mistake in 20 only in the limit. This is ln 29, which leaves room for a short test's
  // roughness.
  constexpr double kShareBound = 3.367;
  const auto elo_of = [](double share) {
    const double possible = std::clamp(share, 0.001, 0.999);
    return kEloUnit * std::log(possible / (1 - possible));
  };
  const SequentialTest test{elo_of(need - kMargin), elo_of(need + kMargin), SequentialTest::Scale::logistic};
  const double evidence = test.evidence(tally, 1);
  if (std::abs(evidence) >= kShareBound) return evidence > 0;
  if (std::reduce(tally.begin(), tally.end()) < kMostObservations) return std::nullopt;
  return moments_of(Distribution(tally.begin(), tally.end())).mean >= need - 1e-9;
}

}  // namespace liga::rating
