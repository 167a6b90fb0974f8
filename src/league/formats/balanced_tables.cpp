#include "formats/balanced_tables.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace liga::league {
namespace {

// Two entrants meet as often as their distance round the ring occurs within the patterns.
class Distances {
 public:
  explicit Distances(std::int64_t ring) : counts_(ring) {}

  // Counts the distances from `place` to each of `others`, or removes them if `sign` is -1. Returns the change in the
  // sum of the squares of the counts.
  std::int64_t add(std::int64_t place, const Places& others, std::int64_t sign) {
    const std::int64_t ring = std::ssize(counts_);
    std::int64_t change = 0;
    for (const std::int64_t other : others) {
      for (const std::int64_t distance : {(place - other + ring) % ring, (other - place + ring) % ring}) {
        change += 2 * sign * counts_[distance] + 1;
        counts_[distance] += sign;
      }
    }
    return change;
  }

  // Adds to a pattern the place that keeps the counts most even. In a tie it takes the first place from `start`.
  void extend(Places& pattern, std::int64_t start) {
    std::pair<std::int64_t, std::int64_t> best{std::numeric_limits<std::int64_t>::max(), 0};
    for (std::int64_t step = 0; step < std::ssize(counts_); ++step) {
      const std::int64_t place = (start + step) % std::ssize(counts_);
      if (std::ranges::count(pattern, place) != 0) continue;
      const std::int64_t change = add(place, pattern, 1);
      add(place, pattern, -1);
      if (change < best.first) best = {change, place};
    }
    add(best.second, pattern, 1);
    pattern.push_back(best.second);
  }

 private:
  std::vector<std::int64_t> counts_;
};

std::int64_t rounded_up(std::int64_t amount, std::int64_t unit) { return (amount + unit - 1) / unit; }

std::vector<Places> patterns_for(std::int64_t entrants, std::int64_t seats) {
  std::vector<Places> patterns(rounded_up(entrants - 1, seats * (seats - 1)));
  Distances distances(entrants);
  for (Places& pattern : patterns)
    while (std::ssize(pattern) < seats) distances.extend(pattern, 0);
  // Each place in turn is then chosen again, for as long as that is quick.
  for (std::int64_t move = 0; move < 20'000 / entrants; ++move) {
    Places& pattern = patterns[move % patterns.size()];
    const std::int64_t place = pattern.front();
    pattern.erase(pattern.begin());
    distances.add(place, pattern, -1);
    distances.extend(pattern, place + 1);
  }
  return patterns;
}

}  // namespace

std::vector<Places> balanced_tables(std::int64_t entrants, std::int64_t seats) {
  if (entrants <= seats) {
    Places everyone(entrants);
    std::iota(everyone.begin(), everyone.end(), 0);
    return {everyone};
  }
  std::vector<Places> tables;
  for (const Places& pattern : patterns_for(entrants, seats)) {
    for (std::int64_t turn = 0; turn < entrants; ++turn)
      for (std::int64_t& place : tables.emplace_back(pattern)) place = (place + turn) % entrants;
  }
  return tables;
}

}  // namespace liga::league
