#include "leaks.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace liga::coach {
namespace {

constexpr std::size_t kMostLeaks = 5;
// Every remedy is tried on a coarse copy of the game, and only this many of the best on the real one.
constexpr std::size_t kShortlist = 8;
constexpr double kBluffs = 0.2;

// From one hand to another, by strength.
struct Group {
  const char* name;
  int first;
  int last;

  [[nodiscard]] bool has(const Hand& hand) const {
    return hand.strength() >= Hand::of(first).strength() && hand.strength() <= Hand::of(last).strength();
  }
  [[nodiscard]] bool overlaps(const Group& other) const {
    return has(Hand::of(other.first)) || other.has(Hand::of(first));
  }
};

// The widest first, so that it is the one named where they do as well.
constexpr std::array<Group, 10> kGroups = {{{"nothing", 124, 578},
                                            {"pair_or_better", 112, 888},
                                            {"pair", 112, 788},
                                            {"straight_or_better", 123, 888},
                                            {"seven_or_less", 124, 467},
                                            {"low_cards", 124, 356},
                                            {"eight_high", 128, 578},
                                            {"low_pair", 112, 448},
                                            {"high_pair", 155, 788},
                                            {"three", 111, 888}}};

struct Kind {
  const char* name;
  int Choice::*amount;
  int direction;     // in which the remedy moves it
  double share = 1;  // of the time that it does
};

constexpr std::array<Kind, 5> kKinds = {{{"gives_up", &Choice::limit, 1},
                                         {"follows", &Choice::limit, -1},
                                         {"bids_high", &Choice::bid, -1},
                                         {"bids_low", &Choice::bid, 1},
                                         {"never_bluffs", &Choice::bid, 1, kBluffs}}};

struct Remedy {
  const Kind* kind = nullptr;
  const Group* group = nullptr;
  int amount = 0;
  double left = 0;  // the exploitability after it

  [[nodiscard]] bool changes(const Choice& choice) const {
    return kind->direction * (amount - choice.*kind->amount) > 0 &&
           (kind->amount == &Choice::bid || choice.bid <= amount);
  }

  [[nodiscard]] bool clashes_with(const Remedy& other) const {
    return kind->amount == other.kind->amount && group->overlaps(*other.group);
  }
};

// A lower bid takes its raise down with it, as it does in a program.
Choice mended(Choice choice, const Remedy& remedy) {
  if (remedy.kind->amount == &Choice::limit) return {choice.bid, remedy.amount, choice.chance};
  return {remedy.amount, std::max(choice.limit - std::max(choice.bid - remedy.amount, 0), remedy.amount),
          choice.chance * remedy.kind->share};
}

// Nothing if it changes nothing.
std::optional<Strategy> mended(const Strategy& strategy, const Remedy& remedy) {
  std::optional<Strategy> result;
  for (const Hand& hand : hands_by_strength()) {
    if (!remedy.group->has(hand)) continue;
    const std::vector<Choice>& choices = strategy[hand.number()];
    for (std::size_t i = 0; i < choices.size(); ++i) {
      if (!remedy.changes(choices[i])) continue;
      if (!result) result = strategy;
      std::vector<Choice>& changed = (*result)[hand.number()];
      changed[i] = mended(choices[i], remedy);
      if (remedy.kind->share < 1)
        changed.push_back({choices[i].bid, choices[i].limit, choices[i].chance - changed[i].chance});
    }
  }
  return result;
}

Strategy rounded_down(Strategy strategy, const std::vector<int>& grid) {
  const auto down = [&](int amount) { return *(std::ranges::upper_bound(grid, amount) - 1); };
  for (auto& choices : strategy) {
    for (Choice& choice : choices) choice = {down(choice.bid), down(choice.limit), choice.chance};
  }
  return strategy;
}

class Search {
 public:
  explicit Search(Depth depth) : depth_(depth) {
    std::set<int> grid;
    for (const int stakes : {1, 2, 3, 4, 6, 10, 20, 50, depth.cap})
      round_amounts_.insert(std::min(stakes * depth.stake, depth.cap));
    for (const int amount : round_amounts_) grid.insert({amount, std::min(amount + 1, depth.cap)});
    grid_.assign(grid.begin(), grid.end());
  }

  [[nodiscard]] std::optional<Remedy> best(const Strategy& strategy, const std::vector<Remedy>& taken) const {
    std::vector<Remedy> remedies = ranked(strategy, taken);
    remedies.resize(std::min(remedies.size(), kShortlist));
    for (Remedy& remedy : remedies)
      remedy.left = best_reply(mended(strategy, remedy).value_or(strategy), depth_).winnings;
    if (remedies.empty()) return std::nullopt;
    return *std::ranges::min_element(remedies, {}, &Remedy::left);
  }

 private:
  [[nodiscard]] std::vector<Remedy> ranked(const Strategy& strategy, const std::vector<Remedy>& taken) const {
    Strategy coarse = rounded_down(strategy, grid_);
    for (auto& choices : coarse) merge(choices);
    std::vector<Remedy> remedies;
    for (const Group& group : kGroups) {
      for (const Kind& kind : kKinds) {
        if (kind.share < 1 && Hand::of(group.last).kind() != Hand::Kind::nothing) continue;
        for (const int amount : round_amounts_) {
          Remedy remedy{&kind, &group, amount};
          if (std::ranges::any_of(taken, [&](const Remedy& other) { return remedy.clashes_with(other); })) continue;
          auto changed = mended(coarse, remedy);
          if (!changed) continue;
          remedy.left = best_reply_among(rounded_down(std::move(*changed), grid_), grid_).winnings;
          remedies.push_back(remedy);
        }
      }
    }
    std::ranges::stable_sort(remedies, {}, &Remedy::left);
    return remedies;
  }

  Depth depth_;
  std::set<int> round_amounts_;
  std::vector<int> grid_;  // those, and one chip more
};

// It names the middle one of the amounts that the remedy changes.
Leak describe(const Strategy& strategy, const Remedy& remedy, double cost) {
  std::map<int, double> weights;  // the worst first
  double whole = 0;
  double changed = 0;
  for (const Hand& hand : hands_by_strength()) {
    if (!remedy.group->has(hand)) continue;
    whole += hand.ways();
    for (const Choice& choice : strategy[hand.number()]) {
      if (!remedy.changes(choice)) continue;
      weights[remedy.kind->direction * (choice.*remedy.kind->amount)] += hand.ways() * choice.chance;
      changed += hand.ways() * choice.chance;
    }
  }
  Leak leak{remedy.kind->name, remedy.group->name, 0, 0, remedy.amount, cost};
  for (const auto& [amount, weight] : weights) {
    leak.now = std::abs(amount);
    leak.share += weight / whole;
    if (2 * leak.share * whole >= changed) break;
  }
  return leak;
}

}  // namespace

std::vector<Leak> find_leaks(Strategy strategy, Depth depth, double least) {
  const Search search(depth);
  std::vector<Remedy> taken;
  std::vector<Leak> leaks;
  for (double left = best_reply(strategy, depth).winnings; leaks.size() < kMostLeaks;) {
    const auto remedy = search.best(strategy, taken);
    if (!remedy || left - remedy->left <= least) break;
    leaks.push_back(describe(strategy, *remedy, left - remedy->left));
    taken.push_back(*remedy);
    strategy = mended(strategy, *remedy).value_or(strategy);
    left = remedy->left;
  }
  std::ranges::stable_sort(leaks, std::greater(), &Leak::cost);
  return leaks;
}

}  // namespace liga::coach
