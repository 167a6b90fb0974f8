#include "liga/coach/solver.hpp"

#include <algorithm>
#include <barrier>
#include <cmath>
#include <numeric>
#include <thread>
#include <utility>

// Two players take turns to learn by discounted CFR+. Each hand chooses a bid, and then a limit for it, in proportion
// to their regrets. Old regrets are discounted, and late iterations weigh more in the average. best_reply.cpp explains
// the four running sums that give every reply its worth.

#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define LIGA_WIDEST_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define LIGA_WIDEST_VECTORS
#endif

namespace liga::coach {

using Floats = std::vector<float>;

// The four running sums, each with one value for each amount of the grid.
struct StrategySums {
  explicit StrategySums(std::size_t size) : folded(size), met(size), shown(size), over(size) {}
  Floats folded;
  Floats met;
  Floats shown;
  Floats over;
};

// The regrets and the average strategy of one hand of one player. `regrets` and `average` are triangles with a row for
// each limit and a cell for each bid up to it, so that the inner loops run along the bids.
struct Learner {
  explicit Learner(std::size_t size)
      : bid_regrets(size),
        bids(size, 1 / static_cast<float>(size)),
        regrets(size * (size + 1) / 2),
        scales(size),
        average(regrets.size()),
        sums(size) {}
  Floats bid_regrets;
  Floats bids;
  Floats regrets;
  Floats scales;  // for each bid, the factor that turns the regrets of its limits into chances
  Floats average;
  StrategySums sums;  // the sums of the present strategy, before the cards are taken into account
};

namespace {

// The least regret. It keeps every choice possible, and keeps numbers out of the slow subnormal range.
constexpr float kFloor = 1e-12F;
constexpr double kNegligible = 1e-7;
// Iteration t keeps t^a / (t^a + 1) of the regrets, where a is this power. At 1 or below, the play does not converge.
constexpr float kDiscountPower = 1.3F;
// Iteration t weighs about t to this power in the average.
constexpr float kAveragingPower = 3;

constexpr std::size_t row_of(std::size_t limit) { return limit * (limit + 1) / 2; }

LIGA_WIDEST_VECTORS void add_opponents(int hand, const std::vector<Learner>& opponents, StrategySums& sums) {
  const std::size_t size = sums.met.size();
  for (int against = 0; against < Hand::kCount; ++against) {
    const auto chance = static_cast<float>(odds_of(hand, against).chance * Hand::kCount);
    const auto edge = static_cast<float>(odds_of(hand, against).edge * Hand::kCount);
    const StrategySums& theirs = opponents[against].sums;
    for (const auto& [sum, factor] : {std::pair(&StrategySums::folded, chance),
                                      {&StrategySums::met, edge},
                                      {&StrategySums::shown, edge},
                                      {&StrategySums::over, chance}}) {
      const float weight = factor;  // Clang cannot take a structured binding into a SIMD loop.
      float* total = (sums.*sum).data();
      const float* part = (theirs.*sum).data();
#pragma omp simd
      for (std::size_t i = 0; i < size; ++i) total[i] += weight * part[i];
    }
  }
}

// Updates the regrets of the limits, and gives what each bid's limits were worth.
LIGA_WIDEST_VECTORS Floats learn_limits(Learner& learner, const Floats& grid, const StrategySums& sums, float decay) {
  Floats worths(grid.size());
  const float* amount = grid.data();
  float* worth = worths.data();
  float* scale = learner.scales.data();
  for (std::size_t limit = 0; limit < grid.size(); ++limit) {
    const float* regret = &learner.regrets[row_of(limit)];
    const float shown = sums.shown[limit];
    const float over = sums.over[limit];
#pragma omp simd
    for (std::size_t bid = 0; bid <= limit; ++bid) worth[bid] += regret[bid] * (shown - amount[bid] * over);
  }
  for (std::size_t bid = 0; bid < grid.size(); ++bid) worth[bid] *= std::exchange(scale[bid], 0);
  for (std::size_t limit = 0; limit < grid.size(); ++limit) {
    float* regret = &learner.regrets[row_of(limit)];
    const float shown = sums.shown[limit];
    const float over = sums.over[limit];
#pragma omp simd
    for (std::size_t bid = 0; bid <= limit; ++bid) {
      const float kept = decay * regret[bid] + shown - amount[bid] * over - worth[bid];
      regret[bid] = kept > kFloor ? kept : kFloor;
      scale[bid] += regret[bid];
    }
  }
  for (float& total : learner.scales) total = 1 / total;
  return worths;
}

void learn_bids(Learner& learner, const Floats& grid, const StrategySums& sums, Floats worths, float decay) {
  for (std::size_t bid = 0; bid < grid.size(); ++bid)
    worths[bid] += sums.folded[bid] + grid[bid] * sums.met[bid] - sums.shown[bid];
  const float present = std::inner_product(worths.begin(), worths.end(), learner.bids.begin(), 0.0F);
  float total = 0;
  for (std::size_t bid = 0; bid < grid.size(); ++bid)
    total += learner.bid_regrets[bid] = std::max(decay * learner.bid_regrets[bid] + worths[bid] - present, kFloor);
  for (std::size_t bid = 0; bid < grid.size(); ++bid) learner.bids[bid] = learner.bid_regrets[bid] / total;
}

// Mixes the learner's present strategy into its average with the weight `share`, and updates its running sums.
LIGA_WIDEST_VECTORS void update_average(Learner& learner, const Floats& grid, float share) {
  const float* amount = grid.data();
  const float* scale = learner.scales.data();
  const float* bids = learner.bids.data();
  float folded = 0;
  float met = 0;
  float shown = 0;
  float over = 1;
  for (std::size_t limit = 0; limit < grid.size(); ++limit) {
    learner.sums.folded[limit] = folded;
    learner.sums.met[limit] = met += bids[limit];
    learner.sums.shown[limit] = shown += bids[limit] * amount[limit];
    learner.sums.over[limit] = over -= bids[limit];

    const float* regret = &learner.regrets[row_of(limit)];
    float* average = &learner.average[row_of(limit)];
    float stopping = 0;
    float staked = 0;
#pragma omp simd reduction(+ : stopping, staked)
    for (std::size_t bid = 0; bid <= limit; ++bid) {
      const float both = regret[bid] * scale[bid] * bids[bid];
      average[bid] += share * (both - average[bid]);
      stopping += both;
      staked += both * amount[bid];
    }
    met -= stopping;
    folded += staked;
  }
}

}  // namespace

Solver::Solver(std::vector<int> grid, std::size_t threads)
    : amounts_(std::move(grid)),
      grid_(amounts_.begin(), amounts_.end()),
      threads_(std::clamp<std::size_t>(threads, 1, Hand::kCount)) {
  Learner fresh(grid_.size());
  learn_limits(fresh, grid_, fresh.sums, 1);
  update_average(fresh, grid_, 1);
  players_.fill(std::vector(Hand::kCount, fresh));
}

Solver::~Solver() = default;

void Solver::iterate(int times) {
  std::barrier turn_over(static_cast<std::ptrdiff_t>(threads_));
  const auto work = [&](std::size_t thread) {
    for (int iteration = iterations_ + 1; iteration <= iterations_ + times; ++iteration) {
      for (const std::size_t player : {0, 1}) {
        for (std::size_t hand = thread; hand < Hand::kCount; hand += threads_) learn(player, hand, iteration);
        turn_over.arrive_and_wait();
      }
    }
  };
  std::vector<std::jthread> helpers;
  try {
    for (std::size_t thread = 1; thread < threads_; ++thread) helpers.emplace_back(work, thread);
  } catch (...) {
    // The helpers that did start would wait for ever for the other threads, and so could not be joined.
    for (std::size_t absent = helpers.size(); absent < threads_; ++absent) turn_over.arrive_and_drop();
    throw;
  }
  work(0);
  helpers.clear();
  iterations_ += times;
}

// The game is symmetric, so the mean of the two players is at least as good as they are on average.
Strategy Solver::strategy() const {
  Strategy strategy;
  for (int hand = 0; hand < Hand::kCount; ++hand) {
    std::vector<WeightedReply>& choices = strategy[hand];
    double total = 0;
    for (std::size_t bid = 0; bid < grid_.size(); ++bid) {
      for (std::size_t limit = bid; limit < grid_.size(); ++limit) {
        const std::size_t cell = row_of(limit) + bid;
        const double chance = players_[0][hand].average[cell] + players_[1][hand].average[cell];
        if (chance > kNegligible)
          total += choices.emplace_back(WeightedReply{amounts_[bid], amounts_[limit], chance}).chance;
      }
    }
    for (WeightedReply& choice : choices) choice.chance /= total;
  }
  return strategy;
}

void Solver::learn(std::size_t player, std::size_t hand, int iteration) {
  Learner& learner = players_[player][hand];
  StrategySums sums(grid_.size());
  add_opponents(static_cast<int>(hand), players_[1 - player], sums);
  const auto time = static_cast<float>(iteration);
  const float decay = 1 / (1 + std::pow(time, -kDiscountPower));
  learn_bids(learner, grid_, sums, learn_limits(learner, grid_, sums, decay), decay);
  update_average(learner, grid_, (kAveragingPower + 1) / (time + kAveragingPower));
}

std::vector<int> grid_for(StackDepth depth, int most) {
  std::vector<int> grid = {depth.stake};
  while (grid.back() < depth.cap) {
    const int last = grid.back();
    const double steps_left = most - static_cast<double>(grid.size());
    const auto even = static_cast<int>(std::lround(last * std::pow(1.0 * depth.cap / last, 1 / steps_left)));
    grid.push_back(depth.cap - last <= steps_left ? last + 1 : std::max(even, last + 1));
  }
  return grid;
}

Strategy with_limits_spread(const Strategy& strategy, const std::vector<int>& grid) {
  constexpr int kMostPieces = 16;
  Strategy result;
  for (int hand = 0; hand < Hand::kCount; ++hand) {
    for (const WeightedReply& choice : strategy[hand]) {
      const auto above = std::ranges::upper_bound(grid, choice.limit);
      const int next = above == grid.end() ? choice.limit + 1 : *above;
      const int pieces = std::min(next - choice.limit, kMostPieces);
      for (int piece = 0; piece < pieces; ++piece) {
        const int limit = choice.limit + static_cast<int>((piece + 0.5) / pieces * (next - choice.limit));
        result[hand].push_back({choice.bid, limit, choice.chance / pieces});
      }
    }
  }
  return result;
}

}  // namespace liga::coach
