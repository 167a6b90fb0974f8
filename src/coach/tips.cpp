#include "tips.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string_view>
#include <utility>

#include "hand_groups.hpp"

namespace liga::coach {
namespace {

constexpr int kSteps = 8;
constexpr int kPasses = 3;
constexpr int kChoicesKept = 8;
// A tip must gain this many stakes a deal, and this share of what the bot can still be beaten by with all the tips.
constexpr double kLeastGain = 0.02;
constexpr double kLeastShare = 0.02;

bool is_about_bids(const Leak& leak) {
  return leak.kind.find("bids") != std::string::npos || leak.kind == "never_bluffs";
}

bool asks_for_variety(const Leak& leak) { return leak.kind.starts_with("same_"); }

int stakes_in(double chips, StackDepth depth) {
  return std::max(1, static_cast<int>(std::lround(chips / depth.stake)));
}

// Gives the fewest whole stakes that cover all the chips.
int all_in(StackDepth depth) { return (depth.cap + depth.stake - 1) / depth.stake; }

// Keeps a few evenly spaced choices for each hand, because fitting the tips computes some hundred best replies.
Strategy thinned(const Strategy& strategy) {
  Strategy thin;
  for (int hand = 0; hand < Hand::kCount; ++hand) {
    double passed = 0;
    for (const WeightedReply& choice : strategy[hand]) {
      const double before = std::round(passed);
      const double tickets = std::round(passed += choice.chance * kChoicesKept) - before;
      if (tickets > 0) thin[hand].push_back({choice.bid, choice.limit, tickets / kChoicesKept});
    }
  }
  return thin;
}

// Lists the amounts to try for a habit, in stakes. They run from master's towards the bot's own, by equal factors. A
// limit may also be all in, since a bot that never follows that far loses the stake to every such bid.
std::vector<int> amounts_for(const Leak& leak, StackDepth depth) {
  std::vector<int> amounts;
  const auto add = [&](int stakes) {
    stakes = std::min(stakes, all_in(depth));
    if (stakes != stakes_in(leak.now, depth) && std::ranges::count(amounts, stakes) == 0) amounts.push_back(stakes);
  };
  for (int step = 0; step < kSteps; ++step) {
    add(stakes_in(asks_for_variety(leak) ? leak.now * std::pow(1.5, step + 1)
                                         : leak.better * std::pow(1.0 * leak.now / leak.better, 1.0 * step / kSteps),
                  depth));
  }
  if (leak.kind == "gives_up") add(all_in(depth));
  return amounts;
}

// A tip while it is being fitted. Its amounts are in stakes.
struct TipDraft {
  Leak leak;
  int bid = 1;
  int limit = 1;
  std::vector<int> bids{};  // this and the next are the amounts to try, and are empty if the bot's own stays
  std::vector<int> limits{};
  int usual_raise = 0;

  [[nodiscard]] Leak finished(StackDepth depth) const {
    Leak result = leak;
    // A lower bid takes the limit down with it, unless the limit has been fitted too.
    const bool keeps_raise = limits.empty() && leak.kind == "bids_high";
    result.tip.bid = bid;
    result.tip.raise = keeps_raise ? usual_raise : std::max(limit - bid, 0);
    result.better = std::min((bid + (is_about_bids(leak) ? 0 : result.tip.raise)) * depth.stake, depth.cap);
    return result;
  }
};

// A habit of bids and a habit of limits with the same hands make one tip, which the costlier of them explains.
std::vector<TipDraft> drafts_for(const std::vector<Diagnosis>& diagnoses, StackDepth depth) {
  std::vector<TipDraft> drafts;
  for (const Diagnosis& diagnosis : diagnoses) {
    Leak leak = diagnosis.leak;
    std::vector<int> amounts = amounts_for(leak, depth);
    if (amounts.empty()) continue;
    if (asks_for_variety(leak)) leak.tip.one_in = 2;
    if (leak.kind == "never_bluffs")
      leak.tip.one_in = std::max(2, static_cast<int>(std::lround(1 / std::max(leak.share, 0.01))));
    auto draft = std::ranges::find_if(drafts, [&](const TipDraft& other) {
      return other.leak.hands == leak.hands && (other.leak.tip.one_in == 1) == (leak.tip.one_in == 1);
    });
    if (draft == drafts.end()) {
      const int bid = stakes_in(diagnosis.usual.bid, depth);
      const int limit = stakes_in(diagnosis.usual.limit, depth);
      draft = drafts.insert(draft, {.leak = leak, .bid = bid, .limit = limit, .usual_raise = limit - bid});
    } else {
      draft->leak.cost += leak.cost;
    }
    (is_about_bids(leak) ? draft->bid : draft->limit) = amounts.front();
    (is_about_bids(leak) ? draft->bids : draft->limits) = std::move(amounts);
  }
  return drafts;
}

std::vector<Leak> leaks_of(const std::vector<TipDraft>& drafts, StackDepth depth) {
  std::vector<Leak> leaks;
  leaks.reserve(drafts.size());
  for (const TipDraft& draft : drafts) leaks.push_back(draft.finished(depth));
  return leaks;
}

double exploitability_with(const std::vector<Leak>& leaks, const Strategy& strategy, StackDepth depth) {
  return best_reply(with_tips(strategy, depth, leaks), depth).winnings;
}

// Tries each amount of each draft in turn, and keeps the changes that help.
void fit_amounts(std::vector<TipDraft>& drafts, const Strategy& strategy, StackDepth depth) {
  double least = exploitability_with(leaks_of(drafts, depth), strategy, depth);
  const auto try_each = [&](int& amount, const std::vector<int>& candidates) {
    for (const int candidate : candidates) {
      const int before = std::exchange(amount, candidate);
      if (candidate == before) continue;
      if (const double value = exploitability_with(leaks_of(drafts, depth), strategy, depth); value < least - 1e-9) {
        least = value;
      } else {
        amount = before;
      }
    }
  };
  for (int pass = 0; pass < kPasses; ++pass) {
    const double before = least;
    for (TipDraft& draft : drafts) {
      try_each(draft.bid, draft.bids);
      try_each(draft.limit, draft.limits);
    }
    if (least == before) return;
  }
}

// Tips are dropped one at a time, as two that do the same work each look worthless beside the other.
void drop_small_gains(std::vector<Leak>& leaks, const Strategy& strategy, StackDepth depth) {
  const double before = best_reply(strategy, depth).winnings;
  while (!leaks.empty()) {
    const double with_all = exploitability_with(leaks, strategy, depth);
    const double least_gain = std::max(kLeastGain, kLeastShare * with_all);
    for (std::size_t i = 0; i < leaks.size(); ++i) {
      std::vector<Leak> others = leaks;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
      leaks[i].gain = exploitability_with(others, strategy, depth) - with_all;
    }
    const auto smallest = std::ranges::min_element(leaks, {}, &Leak::gain);
    if (smallest->gain >= least_gain && before - with_all >= least_gain) return;
    leaks.erase(smallest);
  }
}

void apply_tip(const Tip& tip, StackDepth depth, std::vector<WeightedReply>& choices) {
  const double chance = 1.0 / tip.one_in;
  if (tip.one_in == 1) choices.clear();
  for (WeightedReply& choice : choices) choice.chance *= 1 - chance;
  choices.push_back(
      {std::min(tip.bid * depth.stake, depth.cap), std::min((tip.bid + tip.raise) * depth.stake, depth.cap), chance});
}

}  // namespace

Strategy with_tips(Strategy strategy, StackDepth depth, std::vector<Leak> leaks) {
  // An occasional tip is an exception to the tip for every time, so it is applied after that one.
  std::ranges::sort(leaks, {}, [](const Leak& leak) { return leak.tip.one_in; });
  for (const Hand& hand : hands_by_strength()) {
    const std::string_view group =
        std::ranges::find_if(kHandGroups, [&](const HandGroup& each) { return each.has(hand); })->name;
    for (const Leak& leak : leaks) {
      if (leak.hands == group) apply_tip(leak.tip, depth, strategy[hand.number()]);
    }
  }
  return strategy;
}

std::vector<Leak> make_tips(const Strategy& strategy, StackDepth depth, const std::vector<Diagnosis>& diagnoses) {
  std::vector<TipDraft> drafts = drafts_for(diagnoses, depth);
  fit_amounts(drafts, thinned(strategy), depth);
  std::vector<Leak> leaks = leaks_of(drafts, depth);
  drop_small_gains(leaks, strategy, depth);
  std::ranges::stable_sort(leaks, std::greater(), &Leak::cost);
  return leaks;
}

}  // namespace liga::coach
