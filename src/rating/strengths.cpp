#include "liga/rating/strengths.hpp"

#include <Eigen/Cholesky>
#include <algorithm>

#include "statistics.hpp"

namespace liga::rating {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// A normal prior of 400 Elo keeps a perfect score finite, and places groups that never met.
constexpr double kPrior = (kEloUnit / 400) * (kEloUnit / 400);
// With this many close fixtures, their observed scatter and the model's count equally towards a player's error.
constexpr double kFixturesForHalfWeight = 8;
// This keeps a few repeated meetings from passing for a pattern. It is the weight of 20 equal pairs that met twice.
constexpr double kLeastPairWeight = 10;
// Where the prior is fitted to the field, the usual one counts as much as this many players.
constexpr double kPriorPlayers = 4;
constexpr int kPriorRounds = 3;
constexpr int kMostSteps = 100;

Index at(std::size_t player) { return static_cast<Index>(player); }

// Adds one pair's share to a matrix whose rows sum to zero.
void add_pair(MatrixXd& matrix, Index first, Index second, double weight) {
  matrix(first, first) += weight;
  matrix(second, second) += weight;
  matrix(first, second) -= weight;
  matrix(second, first) -= weight;
}

void for_each_pair(const OutcomeGroup& outcome, const auto& visit) {
  for (std::size_t i = 0; i < outcome.players.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) visit(i, j);
  }
}

// Fits the Bradley-Terry model when it is constructed. Its strengths are logarithms of odds.
class BradleyTerry {
 public:
  BradleyTerry(Index players, const std::vector<OutcomeGroup>& outcomes)
      : games_(MatrixXd::Zero(players, players)),
        scores_(VectorXd::Zero(players)),
        strengths_(VectorXd::Zero(players)) {
    for (const OutcomeGroup& outcome : outcomes) {
      for (std::size_t i = 0; i < outcome.players.size(); ++i)
        scores_(at(outcome.players[i])) += static_cast<double>(outcome.fixtures * outcome.halves[i]) / 2;
      for_each_pair(outcome, [&](std::size_t i, std::size_t j) {
        const auto [low, high] = std::minmax(outcome.players[i], outcome.players[j]);
        const auto games = static_cast<double>(outcome.fixtures * outcome.legs);
        games_(at(high), at(low)) += games;
        // A house bot may fill several seats, and what it takes from itself says nothing.
        if (low == high) scores_(at(low)) -= games;
      });
    }
    fit();
  }

  // Narrows the prior to the spread that the field shows. Players that are paired by their own noisy ratings would
  // otherwise drift apart, as few results tie the top of the field to its bottom.
  void fit_prior() {
    for (int round = 0; round < kPriorRounds; ++round) {
      const double squares = strengths_.squaredNorm() + inverse_curvature().trace() + kPriorPlayers / kPrior;
      prior_ = std::max((static_cast<double>(games_.rows()) + kPriorPlayers) / squares, kPrior);
      fit();
    }
  }

  [[nodiscard]] const VectorXd& strengths() const { return strengths_; }
  [[nodiscard]] bool has_played(Index player) const { return games_.row(player).sum() + games_.col(player).sum() > 0; }

  // Gives the sandwich estimate of the covariance, with the fixture as its unit. A pair's own effect, whose variance is
  // `pair_variance`, does not average out over its fixtures.
  [[nodiscard]] MatrixXd covariance(const std::vector<OutcomeGroup>& outcomes, double pair_variance) const {
    const MatrixXd inverse = inverse_curvature();
    MatrixXd sum = scatter(outcomes);
    for_each_played_pair([&](Index i, Index j, double games) {
      const double share = expected_share(strengths_(i) - strengths_(j));
      add_pair(sum, i, j, pair_variance * std::pow(games * share * (1 - share), 2));
    });
    return inverse * sum * inverse;
  }

  // Estimates the variance of the pairs' own effects, from how much alike the residuals of one pair's fixtures are.
  [[nodiscard]] double pair_variance(const std::vector<OutcomeGroup>& outcomes) const {
    MatrixXd residuals = MatrixXd::Zero(games_.rows(), games_.rows());
    double products = 0;
    double weights = 0;
    for (const OutcomeGroup& outcome : outcomes) {
      if (outcome.players.size() != 2 || outcome.players[0] == outcome.players[1]) return 0;
      const std::size_t high = outcome.players[0] > outcome.players[1] ? 0 : 1;
      const double share = share_in(outcome, high, 1 - high);
      const auto legs = static_cast<double>(outcome.legs);
      const auto fixtures = static_cast<double>(outcome.fixtures);
      const double residual = static_cast<double>(outcome.halves[high]) / 2 - legs * share;
      residuals(at(outcome.players[high]), at(outcome.players[1 - high])) += fixtures * residual;
      products -= fixtures * residual * residual;
      weights -= fixtures * std::pow(legs * share * (1 - share), 2);
    }
    for_each_played_pair([&](Index i, Index j, double games) {
      const double share = expected_share(strengths_(i) - strengths_(j));
      products += residuals(i, j) * residuals(i, j);
      weights += std::pow(games * share * (1 - share), 2);
    });
    return std::max(products, 0.0) / (weights + kLeastPairWeight);
  }

 private:
  void fit() {
    for (int step = 0; step < kMostSteps && newton_step() > 1e-8; ++step) continue;
  }

  [[nodiscard]] MatrixXd inverse_curvature() const {
    return curvature_.solve(MatrixXd::Identity(games_.rows(), games_.rows()));
  }

  void for_each_played_pair(const auto& visit) const {
    for (Index j = 0; j < games_.cols(); ++j) {
      for (Index i = j + 1; i < games_.rows(); ++i) {
        if (games_(i, j) > 0) visit(i, j, games_(i, j));
      }
    }
  }

  [[nodiscard]] double likelihood(const VectorXd& trial) const {
    double sum = scores_.dot(trial) - prior_ / 2 * trial.squaredNorm();
    for_each_played_pair([&](Index i, Index j, double games) {
      sum -= games * (std::max(trial(i), trial(j)) + std::log1p(std::exp(-std::abs(trial(i) - trial(j)))));
    });
    return sum;
  }

  // Takes one step of Newton's method, and gives the step's size.
  double newton_step() {
    VectorXd slope = scores_ - prior_ * strengths_;
    MatrixXd curvature = prior_ * MatrixXd::Identity(games_.rows(), games_.rows());
    for_each_played_pair([&](Index i, Index j, double games) {
      const double share = expected_share(strengths_(i) - strengths_(j));
      slope(i) -= games * share;
      slope(j) -= games * (1 - share);
      add_pair(curvature, i, j, games * share * (1 - share));
    });
    VectorXd step = curvature_.compute(curvature).solve(slope);
    // A small step cannot overshoot, and its gain is lost in rounding.
    const double before = likelihood(strengths_);
    while (step.lpNorm<Eigen::Infinity>() > 0.1 && likelihood(strengths_ + step) < before) step /= 2;
    strengths_ += step;
    return step.lpNorm<Eigen::Infinity>();
  }

  [[nodiscard]] double share_in(const OutcomeGroup& outcome, std::size_t i, std::size_t j) const {
    return expected_share(strengths_(at(outcome.players[i])) - strengths_(at(outcome.players[j])));
  }

  // Gives, for each player, the number of fixtures between equals that would tell as much as its own fixtures do.
  [[nodiscard]] VectorXd close_fixtures(const std::vector<OutcomeGroup>& outcomes) const {
    VectorXd counts = VectorXd::Zero(games_.rows());
    for (const OutcomeGroup& outcome : outcomes) {
      for_each_pair(outcome, [&](std::size_t i, std::size_t j) {
        const double share = share_in(outcome, i, j);
        const double worth = 4 * share * (1 - share) * static_cast<double>(outcome.fixtures) /
                             static_cast<double>(outcome.players.size() - 1);
        counts(at(outcome.players[i])) += worth;
        counts(at(outcome.players[j])) += worth;
      });
    }
    return counts;
  }

  // Measures how fixtures scatter about what the strengths predict. Mirrored legs cancel each other's luck, which only
  // the observed scatter can show. Few or one-sided fixtures show too little, so there the model's scatter is used.
  [[nodiscard]] MatrixXd scatter(const std::vector<OutcomeGroup>& outcomes) const {
    const VectorXd counts = close_fixtures(outcomes);
    MatrixXd sum = prior_ * MatrixXd::Identity(games_.rows(), games_.rows());
    std::vector<double> residuals;
    for (const OutcomeGroup& outcome : outcomes) {
      const auto legs = static_cast<double>(outcome.legs);
      const auto fixtures = static_cast<double>(outcome.fixtures);
      double count = counts(at(outcome.players.front()));
      residuals.clear();
      for (std::size_t i = 0; i < outcome.players.size(); ++i) {
        count = std::min(count, counts(at(outcome.players[i])));
        residuals.push_back(static_cast<double>(outcome.halves[i]) / 2);
      }
      const double observed_weight = count * count / (count * count + kFixturesForHalfWeight * kFixturesForHalfWeight);
      // The pairs of one table are not independent: a place among n varies (n + 1) / 3 times as much as they would.
      const double table_factor = static_cast<double>(outcome.players.size() + 1) / 3;
      for_each_pair(outcome, [&](std::size_t i, std::size_t j) {
        const double share = share_in(outcome, i, j);
        residuals[i] -= legs * share;
        residuals[j] -= legs * (1 - share);
        add_pair(sum, at(outcome.players[i]), at(outcome.players[j]),
                 (1 - observed_weight) * fixtures * table_factor * legs * share * (1 - share));
      });
      // The fit has taken up some of the scatter: about two fixtures' worth of each player's.
      const double weight = observed_weight * fixtures * (1 + 2 / std::max(count, 2.0));
      for_each_pair(outcome, [&](std::size_t i, std::size_t j) {
        add_pair(sum, at(outcome.players[i]), at(outcome.players[j]), -weight * residuals[i] * residuals[j]);
      });
    }
    return sum;
  }

  double prior_ = kPrior;
  MatrixXd games_;  // the games of each pair, stored below the diagonal
  VectorXd scores_;
  VectorXd strengths_;
  Eigen::LLT<MatrixXd> curvature_;
};

// Gives each player's weight in the field's mean. A player with no games would only add doubt, so its weight is zero.
VectorXd mean_weights(const BradleyTerry& model, Index field) {
  VectorXd weights = VectorXd::Zero(model.strengths().size());
  for (Index i = 0; i < field; ++i) weights(i) = model.has_played(i) ? 1 : 0;
  return weights * (weights.sum() < 2 ? 0 : 1 / weights.sum());
}

}  // namespace

Strengths fit_strengths(std::size_t field, std::size_t players, const std::vector<OutcomeGroup>& outcomes,
                        Matchmaking meetings) {
  if (field == 0) return {};
  BradleyTerry model(at(players), outcomes);
  if (meetings == Matchmaking::chosen) model.fit_prior();
  const VectorXd& strengths = model.strengths();
  const double pair_variance = meetings == Matchmaking::chosen ? model.pair_variance(outcomes) : 0;
  const MatrixXd covariance = model.covariance(outcomes, pair_variance);
  const VectorXd mean = mean_weights(model, at(field));
  const VectorXd with_mean = covariance * mean;
  const auto deviation = [](double variance) { return std::sqrt(std::max(variance, 1e-12)); };
  const double sure = chance_below(kWidth95);

  Strengths fitted{.cycles = kEloUnit * std::sqrt(pair_variance)};
  for (Index i = 0; i < at(field); ++i) {
    Rating& rating = fitted.ratings.emplace_back(Rating{.worst_rank = at(field)});
    if (model.has_played(i)) {
      rating.elo = kEloUnit * (strengths(i) - mean.dot(strengths));
      rating.error = kEloUnit * kWidth95 * deviation(covariance(i, i) - 2 * with_mean(i) + mean.dot(with_mean));
    }
    std::vector<double>& chances = fitted.chances.emplace_back();
    for (Index j = 0; j < at(field); ++j) {
      chances.push_back(chance_below((strengths(i) - strengths(j)) /
                                     deviation(covariance(i, i) + covariance(j, j) - 2 * covariance(i, j))));
      rating.best_rank += chances.back() < 1 - sure ? 1 : 0;
      rating.worst_rank -= chances.back() > sure ? 1 : 0;
    }
  }
  return fitted;
}

}  // namespace liga::rating
