#include "liga/coach/leaks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "hand_groups.hpp"
#include "liga/coach/master.hpp"
#include "liga/model/json.hpp"

// Each habit is tried alone, in an otherwise perfect player, so that the advice always points towards sound play. The
// change that most lowers a weak bot's exploitability would not, as it is often to give up more.

namespace liga::coach {
namespace {

constexpr std::size_t kMostLeaks = 6;
constexpr double kSmallestLeak = 0.02;

// Pairs the bids of one list of choices with the limits of another, matching them by their quantiles.
std::vector<WeightedReply> combine(std::vector<WeightedReply> bids, std::vector<WeightedReply> limits) {
  std::ranges::sort(bids, {}, &WeightedReply::bid);
  std::ranges::sort(limits, {}, &WeightedReply::limit);
  std::vector<WeightedReply> choices;
  for (auto bid = bids.begin(), limit = limits.begin(); bid != bids.end() && limit != limits.end();) {
    const double chance = std::min(bid->chance, limit->chance);
    choices.push_back({bid->bid, std::max(bid->bid, limit->limit), chance});
    if ((bid->chance -= chance) <= 0) ++bid;
    if ((limit->chance -= chance) <= 0) ++limit;
  }
  return choices;
}

// How often a group of hands names each amount.
class AmountDistribution {
 public:
  AmountDistribution(const Strategy& strategy, const HandGroup& group, int WeightedReply::*amount) {
    for (const Hand& hand : hands_by_strength()) {
      if (!group.has(hand)) continue;
      total_ += hand.ways();
      for (const WeightedReply& choice : strategy[hand.number()])
        weights_[choice.*amount] += hand.ways() * choice.chance;
    }
  }

  [[nodiscard]] double share_above(int amount) const {
    double sum = 0;
    for (auto each = weights_.upper_bound(amount); each != weights_.end(); ++each) sum += each->second;
    return sum / total_;
  }

  // Gives the median of the amounts above `floor`.
  [[nodiscard]] int median(int floor = 0) const {
    double left = share_above(floor) * total_ / 2;
    for (auto each = weights_.upper_bound(floor); each != weights_.end(); ++each) {
      if ((left -= each->second) <= 0) return each->first;
    }
    return floor;
  }

 private:
  std::map<int, double> weights_;
  double total_ = 0;
};

Leak describe(const HandGroup& group, int WeightedReply::*amount, const AmountDistribution& own,
              const AmountDistribution& master, int stake) {
  const int now = own.median();
  const int better = master.median();
  const bool is_bid = amount == &WeightedReply::bid;
  if (is_bid && better == stake && now == stake) {
    const double bluffs = master.share_above(stake);
    if (own.share_above(stake) < bluffs) return {"never_bluffs", group.name, bluffs, now, master.median(stake)};
    return {"bids_high", group.name, own.share_above(stake), own.median(stake), better};
  }
  if (now < better) return {is_bid ? "bids_low" : "gives_up", group.name, 1 - own.share_above(now), now, better};
  if (now > better) return {is_bid ? "bids_high" : "follows", group.name, own.share_above(now - 1), now, better};
  return {is_bid ? "same_bids" : "same_limits", group.name, 1, now, better};
}

// Writes an amount as a program would, such as "3 * stake".
std::string in_stakes(double stakes) {
  const double shown = rounded(stakes, 1);
  return shown == 0 ? "0" : shown == 1 ? "stake" : fmt::format("{:g} * stake", shown);
}

}  // namespace

std::string Tip::text(Locale locale) const {
  return Message{one_in == 1 ? "coach.tip.always" : "coach.tip.sometimes",
                 {{"bid", in_stakes(bid)}, {"raise", in_stakes(raise)}, {"times", one_in}}}
      .text(locale);
}

std::string Leak::habit(StackDepth depth, Locale locale) const {
  const std::string often = share > 0.95 ? "always" : share > 0.4 ? "often" : "sometimes";
  return Message{"coach.leak." + kind,
                 {{"hands", hands},
                  {"often", often},
                  {"now", in_stakes(1.0 * now / depth.stake)},
                  {"cost", decimal(cost, cost < 10 ? 2 : 1, locale)}}}
      .text(locale);
}

std::string Leak::text(StackDepth depth, Locale locale) const { return habit(depth, locale) + ' ' + tip.text(locale); }

std::vector<Diagnosis> find_leaks(const Strategy& strategy, StackDepth depth, double exploitability) {
  Strategy master = master_at(depth);
  for (auto& choices : master) merge(choices);
  const double sound = best_reply(master, depth).winnings;
  std::vector<Diagnosis> found;
  double total = 0;
  for (const HandGroup& group : kHandGroups) {
    const WeightedReply usual{AmountDistribution(strategy, group, &WeightedReply::bid).median(),
                              AmountDistribution(strategy, group, &WeightedReply::limit).median()};
    for (const auto amount : {&WeightedReply::bid, &WeightedReply::limit}) {
      Strategy mixed = master;
      for (const Hand& hand : hands_by_strength()) {
        const std::vector<WeightedReply>& own = strategy[hand.number()];
        std::vector<WeightedReply>& choices = mixed[hand.number()];
        if (group.has(hand)) choices = amount == &WeightedReply::bid ? combine(own, choices) : combine(choices, own);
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
  return found;
}

}  // namespace liga::coach
