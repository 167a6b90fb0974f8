#include "liga/rating/lineup_choice.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <random>
#include <tuple>

#include "statistics.hpp"

namespace liga::rating {
namespace {

// A player goes before all others until it has this many fixtures, and cannot rest before.
constexpr std::int64_t kFirstFixtures = 8;
// The order of the leader and a rival counts this many times as much as that of any other two.
constexpr double kLeaderWeight = 50;
// This share of the fixtures is against opponents that the player has met least, however far away they are. The share
// grows with Strengths::cycles, and is 1 at kLargeCycles.
constexpr double kLeastDistantShare = 0.05;
// An opponent's worth is divided by one more than this times its share of the player's fixtures.
constexpr double kRepeatPenalty = 0.5;
constexpr double kWinnerDoubt = 0.01;

std::size_t leader_of(const Strengths& strengths) {
  return std::ranges::max_element(strengths.ratings, {}, &Rating::elo) - strengths.ratings.begin();
}

// Chooses one batch. Strengths are logarithms of odds here, and each chosen table narrows its players' variances by as
// much as it is expected to.
class Chooser {
 public:
  Chooser(const FieldState& field, const ChoiceGoal& goal)
      : field_(field), goal_(goal), size_(field.strengths.ratings.size()), leader_(leader_of(field.strengths)) {
    for (const Rating& rating : field.strengths.ratings)
      players_.push_back(
          {rating.elo / kEloUnit, std::pow(rating.error / kWidth95 / kEloUnit, 2), std::vector<std::int64_t>(size_)});
    for (const OutcomeGroup& outcome : field.played) count(outcome.players, outcome.fixtures);
    for (std::size_t i = 0; i < size_; ++i) {
      // A rating says nothing new until results come in, so a player's fixtures grow by at most a half at a time.
      players_[i].most_for_now = players_[i].fixtures + std::max<std::int64_t>(players_[i].fixtures / 2, 4);
      players_[i].closeness = closeness_of(i);
    }
    for (const Lineup& table : field.waiting) add(table);
    // The same results lead to the same choice.
    random_.seed(total_ + 1);
  }

  std::optional<Lineup> next() {
    std::vector<std::size_t> order(size_);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, random_);
    const auto first = std::ranges::max_element(order, {}, [&](std::size_t i) { return urgency_of(i); });
    if (!wants_more(*first)) return std::nullopt;
    const double distant_share =
        std::clamp(std::pow(field_.strengths.cycles / kLargeCycles, 2), kLeastDistantShare, 1.0);
    const bool is_even =
        goal_.kind == ChoiceGoal::Kind::even_play || std::bernoulli_distribution(distant_share)(random_);
    Lineup table = {*first};
    order.erase(first);
    while (table.size() < field_.seats && !order.empty()) {
      const auto chosen =
          is_even ? std::ranges::min_element(order, {}, [&](std::size_t i) { return familiarity_of(i, table); })
                  : std::ranges::max_element(order, {}, [&](std::size_t i) { return worth_of(i, table[0]); });
      table.push_back(*chosen);
      order.erase(chosen);
    }
    std::shuffle(table.begin() + 1, table.end(), random_);
    add(table);
    return table;
  }

 private:
  struct Player {
    double strength = 0;
    double variance = 0;
    std::vector<std::int64_t> met;  // the fixtures with each player, which for itself are all of its own
    std::int64_t fixtures = 0;
    std::int64_t most_for_now = 0;
    double closeness = 0;
  };

  void count(const Lineup& table, std::int64_t fixtures) {
    total_ += fixtures;
    for (const std::size_t i : table) {
      if (i >= size_) continue;
      players_[i].fixtures += fixtures;
      for (const std::size_t j : table) {
        if (j < size_) players_[i].met[j] += fixtures;
      }
    }
  }

  void add(const Lineup& table) {
    count(table, 1);
    // A place among n varies (n + 1) / 3 times as much as its pairs would if they were independent.
    const double games = static_cast<double>(field_.legs) * 3 / static_cast<double>(table.size() + 1);
    for (const std::size_t i : table) {
      double information = 0;
      for (const std::size_t j : table) information += i == j ? 0 : games * information_of(i, j);
      players_[i].variance /= 1 + players_[i].variance * information;
    }
  }

  // Returns what one game of the two tells about either's strength.
  [[nodiscard]] double information_of(std::size_t i, std::size_t j) const {
    const double share = expected_share(players_[i].strength - players_[j].strength);
    return share * (1 - share);
  }

  // Returns how fast the expected number of rivals on the wrong side of a player falls with its variance.
  [[nodiscard]] double closeness_of(std::size_t i) const {
    const double others_weight = goal_.kind == ChoiceGoal::Kind::clear_winner ? 0 : 1;
    double sum = 0;
    for (std::size_t j = 0; j < size_; ++j) {
      if (i == j) continue;
      const double variance = players_[i].variance + players_[j].variance;
      const double weight = i == leader_ || j == leader_ ? kLeaderWeight : others_weight;
      sum += weight * std::exp(-std::pow(players_[i].strength - players_[j].strength, 2) / (2 * variance)) / variance;
    }
    return sum;
  }

  [[nodiscard]] double gain_of(std::size_t i) const {
    return std::pow(players_[i].variance, 2) * players_[i].closeness;
  }

  // At tables of two, even play can be exact.
  [[nodiscard]] bool counts_each_pair() const { return goal_.kind == ChoiceGoal::Kind::even_play && field_.seats == 2; }

  [[nodiscard]] std::int64_t least_met_by(std::size_t i) const { return std::ranges::min(players_[i].met); }

  [[nodiscard]] bool wants_more(std::size_t i) const {
    const Player& player = players_[i];
    if (counts_each_pair()) return least_met_by(i) < goal_.repeat;
    const std::size_t rivals_at_table = std::min(field_.seats, size_) - 1;
    const auto tables_to_meet_all = static_cast<std::int64_t>((size_ + rivals_at_table - 2) / rivals_at_table);
    if (player.fixtures >= goal_.repeat * tables_to_meet_all) return false;
    if (goal_.kind == ChoiceGoal::Kind::even_play) return true;
    if (player.fixtures >= player.most_for_now) return false;
    if (player.fixtures < kFirstFixtures) return true;
    const Rating& rating = field_.strengths.ratings[i];
    const bool may_be_first =
        i == leader_ || field_.strengths.chances[i][leader_] > kWinnerDoubt / static_cast<double>(size_);
    const bool is_wanted = goal_.kind == ChoiceGoal::Kind::clear_winner ? may_be_first && !has_winner_
                                                                        : rating.best_rank != rating.worst_rank;
    return is_wanted && kEloUnit * kWidth95 * std::sqrt(player.variance) > goal_.margin / (may_be_first ? 2 : 1);
  }

  [[nodiscard]] std::tuple<bool, std::int64_t, double> urgency_of(std::size_t i) const {
    if (counts_each_pair()) return {wants_more(i), -least_met_by(i), -static_cast<double>(players_[i].fixtures)};
    const bool is_even = goal_.kind == ChoiceGoal::Kind::even_play;
    return {wants_more(i), -(is_even ? players_[i].fixtures : std::min(players_[i].fixtures, kFirstFixtures)),
            is_even ? 0 : gain_of(i)};
  }

  [[nodiscard]] std::pair<std::int64_t, std::int64_t> familiarity_of(std::size_t i, const Lineup& table) const {
    std::int64_t met = 0;
    for (const std::size_t seated : table) met += players_[i].met[seated];
    if (counts_each_pair()) return {met, players_[i].fixtures};
    const bool is_even = goal_.kind == ChoiceGoal::Kind::even_play;
    return {is_even && !wants_more(i) ? 1 : 0, is_even ? met + players_[i].fixtures : met};
  }

  [[nodiscard]] double worth_of(std::size_t opponent, std::size_t player) const {
    const double share =
        static_cast<double>(players_[player].met[opponent]) / static_cast<double>(players_[player].fixtures + 1);
    const double gain = gain_of(player) + (wants_more(opponent) ? gain_of(opponent) : 0);
    return information_of(player, opponent) * gain / (1 + kRepeatPenalty * share);
  }

  const FieldState& field_;
  const ChoiceGoal& goal_;
  std::size_t size_;
  std::size_t leader_;
  bool has_winner_ = is_winner_clear(field_.strengths);
  std::vector<Player> players_;
  std::int64_t total_ = 0;
  std::minstd_rand random_;  // NOLINT(cert-msc51-cpp): the constructor seeds it
};

}  // namespace

std::vector<Lineup> choose_lineups(const FieldState& field, const ChoiceGoal& goal, std::size_t count) {
  if (field.strengths.ratings.size() < 2) return {};
  Chooser chooser(field, goal);
  std::vector<Lineup> tables;
  while (tables.size() < count) {
    std::optional<Lineup> table = chooser.next();
    if (!table) break;
    tables.push_back(std::move(*table));
  }
  return tables;
}

bool is_winner_clear(const Strengths& strengths) {
  const std::size_t leader = leader_of(strengths);
  double doubt = 0;
  for (std::size_t i = 0; i < strengths.ratings.size(); ++i) doubt += i == leader ? 0 : strengths.chances[i][leader];
  return doubt < kWinnerDoubt;
}

}  // namespace liga::rating
