#pragma once

#include <algorithm>
#include <map>
#include <numbers>
#include <random>

#include "liga/rating/lineup_choice.hpp"

namespace liga::rating {

// A field of known strengths, whose fixtures are two independent games between two players. With `cycles`, each player
// also has a style on a circle, and gains up to that many Elo against those a quarter turn behind it.
class SimulatedField {
 public:
  SimulatedField(std::size_t size, unsigned seed, double cycles = 0) : random_(seed), cycles_(cycles) {
    for (std::size_t i = 0; i < size; ++i) add_player();
  }

  void add_player() {
    elo_.push_back(std::normal_distribution(0.0, 250.0)(random_));
    styles_.push_back(std::uniform_real_distribution(0.0, 2 * std::numbers::pi)(random_));
  }

  // Adds a player as if the field's luck had started afresh from `seed`.
  void add_player(unsigned seed) {
    random_.seed(seed + 1'000'000);
    add_player();
  }

  void play(std::size_t first, std::size_t second) {
    const std::int64_t halves = 2 * std::binomial_distribution<std::int64_t>(2, share(first, second))(random_);
    const auto [known, is_new] = groups_.try_emplace({first, second, halves}, state_.played.size());
    if (is_new) state_.played.push_back({{first, second}, {halves, 4 - halves}, 2, 0});
    ++state_.played[known->second].fixtures;
    ++fixtures_;
  }

  void play_all_pairs(int repeat) {
    for (std::size_t first = 0; first < size(); ++first) {
      for (std::size_t second = 0; second < first * repeat; ++second) play(first, second % first);
    }
    state_.strengths = fit_strengths(size(), size(), state_.played);
  }

  // Plays chosen fixtures, `batch` at a time, until there have been `total` or the goal is met.
  void play_chosen(const ChoiceGoal& goal, std::int64_t total, std::int64_t batch) {
    for (;;) {
      state_.strengths = fit_strengths(size(), size(), state_.played, Matchmaking::chosen);
      const std::vector<Lineup> tables = choose_lineups(state_, goal, std::min(batch, total - fixtures_));
      if (tables.empty()) return;
      for (const Lineup& table : tables) play(table[0], table[1]);
    }
  }

  // Returns the ratings that endless play of all pairs would give.
  [[nodiscard]] std::vector<Rating> truth() const {
    constexpr std::int64_t kGames = 1'000'000;
    std::vector<OutcomeGroup> all;
    for (std::size_t first = 0; first < size(); ++first) {
      for (std::size_t second = 0; second < first; ++second) {
        const std::int64_t halves = std::llround(2 * kGames * share(first, second));
        all.push_back({{first, second}, {halves, 2 * kGames - halves}, kGames});
      }
    }
    return fit_strengths(size(), size(), all).ratings;
  }

  // How the fitted ratings compare with the truth.
  struct Accuracy {
    double place_error = 0;  // the mean distance of a player from its true place
    double right_champion = 0;
    double coverage = 0;  // the share of the bars that hold the true rating
  };
  [[nodiscard]] Accuracy accuracy() const {
    const std::vector<Rating> real = truth();
    const std::vector<Rating>& fitted = state_.strengths.ratings;
    Accuracy sums;
    for (std::size_t i = 0; i < size(); ++i) {
      const auto place_in = [i](const std::vector<Rating>& all) {
        return std::ranges::count_if(all, [&](const Rating& other) { return other.elo > all[i].elo; });
      };
      sums.place_error +=
          static_cast<double>(std::abs(place_in(real) - place_in(fitted))) / static_cast<double>(size());
      sums.right_champion += place_in(real) == 0 && place_in(fitted) == 0 ? 1 : 0;
      sums.coverage += std::abs(real[i].elo - fitted[i].elo) <= fitted[i].error ? 1 / static_cast<double>(size()) : 0;
    }
    return sums;
  }

  [[nodiscard]] std::size_t size() const { return elo_.size(); }
  [[nodiscard]] std::int64_t fixtures() const { return fixtures_; }
  [[nodiscard]] const FieldState& state() const { return state_; }
  [[nodiscard]] std::int64_t fixtures_of(std::size_t player) const {
    std::int64_t count = 0;
    for (const OutcomeGroup& group : state_.played) count += std::ranges::count(group.players, player) * group.fixtures;
    return count;
  }

 private:
  [[nodiscard]] double share(std::size_t first, std::size_t second) const {
    const double lead = elo_[first] - elo_[second] + cycles_ * std::sin(styles_[first] - styles_[second]);
    return 1 / (1 + std::pow(10, -lead / 400));
  }

  std::mt19937 random_;
  double cycles_;
  std::vector<double> elo_;
  std::vector<double> styles_;
  FieldState state_;
  std::map<std::tuple<std::size_t, std::size_t, std::int64_t>, std::size_t> groups_;
  std::int64_t fixtures_ = 0;
};

}  // namespace liga::rating
