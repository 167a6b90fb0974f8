#include "leaks.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "groups.hpp"
#include "liga/coach/master.hpp"
#include "tips.hpp"

// Each habit is tried alone, in an otherwise perfect player. Advice then always points towards sound play, which the
// change that lowers a weak bot's exploitability most does not: that is often to give up more.

namespace liga::coach {
namespace {

constexpr std::size_t kMostLeaks = 6;
constexpr double kSmallestLeak = 0.02;

// The bids of one with the limits of another, each matched to the one that is as high among its own.
std::vector<Choice> crossed(std::vector<Choice> bids, std::vector<Choice> limits) {
  std::ranges::sort(bids, {}, &Choice::bid);
  std::ranges::sort(limits, {}, &Choice::limit);
  std::vector<Choice> choices;
  for (auto bid = bids.begin(), limit = limits.begin(); bid != bids.end() && limit != limits.end();) {
    const double chance = std::min(bid->chance, limit->chance);
    choices.push_back({bid->bid, std::max(bid->bid, limit->limit), chance});
    if ((bid->chance -= chance) <= 0) ++bid;
    if ((limit->chance -= chance) <= 0) ++limit;
  }
  return choices;
}

// How often a group of hands names each amount.
class Spread {
 public:
  Spread(const Strategy& strategy, const Group& group, int Choice::*amount) {
    for (const Hand& hand : hands_by_strength()) {
      if (!group.has(hand)) continue;
      whole_ += hand.ways();
      for (const Choice& choice : strategy[hand.number()]) weights_[choice.*amount] += hand.ways() * choice.chance;
    }
  }

  [[nodiscard]] double share_above(int amount) const {
    double sum = 0;
    for (auto each = weights_.upper_bound(amount); each != weights_.end(); ++each) sum += each->second;
    return sum / whole_;
  }

  // Of those above `floor`.
  [[nodiscard]] int median(int floor = 0) const {
    double left = share_above(floor) * whole_ / 2;
    for (auto each = weights_.upper_bound(floor); each != weights_.end(); ++each) {
      if ((left -= each->second) <= 0) return each->first;
    }
    return floor;
  }

 private:
  std::map<int, double> weights_;
  double whole_ = 0;
};

Leak describe(const Group& group, int Choice::*amount, const Spread& own, const Spread& master, int stake) {
  const int now = own.median();
  const int better = master.median();
  const bool is_bid = amount == &Choice::bid;
  if (is_bid && better == stake && now == stake) {
    const double bluffs = master.share_above(stake);
    if (own.share_above(stake) < bluffs) return {"never_bluffs", group.name, bluffs, now, master.median(stake)};
    return {"bids_high", group.name, own.share_above(stake), own.median(stake), better};
  }
  if (now < better) return {is_bid ? "bids_low" : "gives_up", group.name, 1 - own.share_above(now), now, better};
  if (now > better) return {is_bid ? "bids_high" : "follows", group.name, own.share_above(now - 1), now, better};
  return {is_bid ? "same_bids" : "same_limits", group.name, 1, now, better};
}

}  // namespace

std::vector<Leak> find_leaks(const Strategy& strategy, Depth depth, double exploitability) {
  Strategy master = master_at(depth);
  for (auto& choices : master) merge(choices);
  const double sound = best_reply(master, depth).winnings;
  std::vector<Diagnosis> found;
  double total = 0;
  for (const Group& group : kGroups) {
    const Choice usual{Spread(strategy, group, &Choice::bid).median(),
                       Spread(strategy, group, &Choice::limit).median()};
    for (const auto amount : {&Choice::bid, &Choice::limit}) {
      Strategy mixed = master;
      for (const Hand& hand : hands_by_strength()) {
        const std::vector<Choice>& own = strategy[hand.number()];
        std::vector<Choice>& choices = mixed[hand.number()];
        if (group.has(hand)) choices = amount == &Choice::bid ? crossed(own, choices) : crossed(choices, own);
      }
      Leak leak = describe(group, amount, {strategy, group, amount}, {master, group, amount}, depth.stake);
      total += leak.cost = std::max(best_reply(mixed, depth).winnings - sound, 0.0);
      found.push_back({std::move(leak), usual});
    }
  }
  const auto cost_of = [](const Diagnosis& diagnosis) { return diagnosis.leak.cost; };
  for (Diagnosis& diagnosis : found) diagnosis.leak.cost *= total > 0 ? (exploitability - sound) / total : 0;
  std::erase_if(found, [&](const Diagnosis& diagnosis) { return cost_of(diagnosis) < kSmallestLeak; });
  std::ranges::stable_sort(found, std::greater(), cost_of);
  found.resize(std::min(found.size(), kMostLeaks));
  return make_tips(strategy, depth, found);
}

}  // namespace liga::coach
