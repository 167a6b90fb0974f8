#include "tips.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "groups.hpp"

namespace liga::coach {
namespace {

constexpr int kSteps = 8;
constexpr int kPasses = 3;
constexpr int kChoicesKept = 8;

void follow(const Leak& leak, std::vector<Choice>& choices) {
  std::vector<Choice> bluffs;
  for (Choice& choice : choices) {
    if (leak.kind == "gives_up" || leak.kind == "follows") choice.limit = leak.better;
    if (leak.kind == "bids_high") choice.limit -= choice.bid - leak.better;
    if (leak.kind == "bids_high" || leak.kind == "bids_low") choice.bid = leak.better;
    if (leak.kind != "never_bluffs") continue;
    bluffs.push_back({leak.better, choice.limit, choice.chance * leak.share});
    choice.chance -= bluffs.back().chance;
  }
  choices.insert(choices.end(), bluffs.begin(), bluffs.end());
}

// A few evenly spaced choices for each hand, as the fit needs some hundred best replies.
Strategy thinned(const Strategy& strategy) {
  Strategy thin;
  for (int hand = 0; hand < Hand::kCount; ++hand) {
    double passed = 0;
    for (const Choice& choice : strategy[hand]) {
      const double before = std::round(passed);
      const double tickets = std::round(passed += choice.chance * kChoicesKept) - before;
      if (tickets > 0) thin[hand].push_back({choice.bid, choice.limit, tickets / kChoicesKept});
    }
  }
  return thin;
}

// From master's amount towards the bot's own, which is not among them, by equal factors. A limit may also be all in,
// since a bot that never follows that far loses the stake to every such bid.
std::vector<int> amounts_for(const Leak& leak, Depth depth) {
  std::vector<int> amounts;
  if (leak.kind == "gives_up") amounts.push_back(depth.cap);
  for (int step = 0; step < kSteps; ++step) {
    const auto amount =
        static_cast<int>(std::lround(leak.better * std::pow(1.0 * leak.now / leak.better, 1.0 * step / kSteps)));
    if (amount != leak.now && std::ranges::count(amounts, amount) == 0) amounts.push_back(amount);
  }
  return amounts;
}

}  // namespace

Strategy with_tips(Strategy strategy, Depth depth, const std::vector<Leak>& leaks) {
  for (const Hand& hand : hands_by_strength()) {
    std::vector<Choice>& choices = strategy[hand.number()];
    const std::string_view group =
        std::ranges::find_if(kGroups, [&](const Group& each) { return each.has(hand); })->name;
    for (const Leak& leak : leaks) {
      if (leak.hands == group) follow(leak, choices);
    }
    for (Choice& choice : choices) choice.limit = std::clamp(choice.limit, choice.bid, depth.cap);
  }
  return strategy;
}

void fit_tips(const Strategy& strategy, Depth depth, std::vector<Leak>& leaks) {
  const Strategy thin = thinned(strategy);
  const auto exploitability = [&] { return best_reply(with_tips(thin, depth, leaks), depth).winnings; };
  std::vector<std::vector<int>> amounts(leaks.size());
  std::ranges::transform(leaks, amounts.begin(), [&](const Leak& leak) { return amounts_for(leak, depth); });
  double least = exploitability();
  for (std::size_t turn = 0; turn < kPasses * leaks.size(); ++turn) {
    Leak& leak = leaks[turn % leaks.size()];
    for (const int amount : amounts[turn % leaks.size()]) {
      const int before = std::exchange(leak.better, amount);
      if (const double value = exploitability(); value < least - 1e-9) {
        least = value;
      } else {
        leak.better = before;
      }
    }
  }
}

}  // namespace liga::coach
