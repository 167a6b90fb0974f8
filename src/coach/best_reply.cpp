#include <algorithm>
#include <limits>

#include "liga/coach/strategy.hpp"

// A reply of bid b and limit l is worth
//
//   folded(b) + b * met(b) - shown(b)   +   shown(l) - b * over(l)
//
// where `folded` is what the opponent's hands with limits under b have bid, `met` is the edge against those that bid no
// more than b and follow it, `shown` is what showdowns bring against bids up to an amount, and `over` is the chance of
// a bid above it. Each is a running sum over the amounts.

namespace liga::coach {
namespace {

// Between two of these amounts the worth of a reply is linear in its bid, so a best reply uses only these.
std::vector<int> amounts_that_matter(const Strategy& other, StackDepth depth) {
  std::vector<bool> matters(depth.cap + 2);
  matters[depth.stake] = matters[depth.cap] = true;
  for (const auto& choices : other) {
    for (const WeightedReply& choice : choices) {
      for (const int amount : {choice.bid - 1, choice.bid, choice.limit, choice.limit + 1}) matters[amount] = true;
    }
  }
  std::vector<int> amounts;
  for (int amount = depth.stake; amount <= depth.cap; ++amount) {
    if (matters[amount]) amounts.push_back(amount);
  }
  return amounts;
}

// The chances that one hand bids one amount, and that it has that amount as its limit.
struct AmountChances {
  std::size_t place = 0;
  double bids = 0;
  double limits = 0;
  double bid_under_limits = 0;
};

std::vector<AmountChances> chances_by_amount(const std::vector<WeightedReply>& choices,
                                             const std::vector<int>& amounts) {
  std::vector<AmountChances> chances(amounts.size());
  const auto at = [&](int amount) -> AmountChances& {
    return chances[std::ranges::lower_bound(amounts, amount) - amounts.begin()];
  };
  for (const WeightedReply& choice : choices) {
    at(choice.bid).bids += choice.chance;
    AmountChances& limit = at(choice.limit);
    limit.limits += choice.chance;
    limit.bid_under_limits += choice.chance * choice.bid;
  }
  for (std::size_t place = 0; place < chances.size(); ++place) chances[place].place = place;
  std::erase_if(chances, [](const AmountChances& each) { return each.bids == 0 && each.limits == 0; });
  chances.shrink_to_fit();
  return chances;
}

struct Sums {
  double folded = 0;
  double met = 0;
  double shown = 0;
  double over = 0;
};

void sum_up(int hand, const std::vector<std::vector<AmountChances>>& chances, const std::vector<int>& amounts,
            std::vector<Sums>& sums) {
  sums.assign(amounts.size() + 1, {});
  for (int against = 0; against < Hand::kCount; ++against) {
    const auto [chance, edge] = odds_of(hand, against);
    sums.front().over += chance;
    for (const AmountChances& each : chances[against]) {
      Sums& here = sums[each.place];
      here.met += edge * each.bids;
      here.shown += edge * each.bids * amounts[each.place];
      here.over -= chance * each.bids;
      Sums& above = sums[each.place + 1];
      above.folded += chance * each.bid_under_limits;
      above.met -= edge * each.limits;
    }
  }
  for (std::size_t place = 1; place < sums.size(); ++place) {
    for (const auto sum : {&Sums::folded, &Sums::met, &Sums::shown, &Sums::over})
      sums[place].*sum += sums[place - 1].*sum;
  }
}

// Finds the best limit for each bid in turn, from the highest bid down. The worth of each limit is a linear function of
// the bid, and a lower limit's is steeper, so only their upper envelope is kept.
class BestLimits {
 public:
  explicit BestLimits(const std::vector<Sums>& sums) : sums_(sums) {}

  [[nodiscard]] double worth(std::size_t limit, int bid) const { return sums_[limit].shown - bid * sums_[limit].over; }

  std::size_t for_bid(std::size_t place, int bid) {
    while (lines_.size() - first_ >= 2 && is_hidden(lines_.end()[-2], lines_.back(), place)) lines_.pop_back();
    if (lines_.size() == first_ || sums_[place].over > sums_[lines_.back()].over) lines_.push_back(place);
    while (lines_.size() - first_ >= 2 && worth(lines_[first_ + 1], bid) >= worth(lines_[first_], bid)) ++first_;
    return lines_[first_];
  }

 private:
  [[nodiscard]] bool is_hidden(std::size_t high, std::size_t middle, std::size_t low) const {
    const auto rise = [&](std::size_t to, double Sums::*sum) { return sums_[to].*sum - sums_[high].*sum; };
    return rise(low, &Sums::over) > rise(middle, &Sums::over) &&
           rise(low, &Sums::shown) * rise(middle, &Sums::over) >= rise(middle, &Sums::shown) * rise(low, &Sums::over);
  }

  const std::vector<Sums>& sums_;
  std::vector<std::size_t> lines_;
  std::size_t first_ = 0;
};

}  // namespace

BestReply best_reply(const Strategy& other, StackDepth depth) {
  return best_reply_among(other, amounts_that_matter(other, depth));
}

BestReply best_reply_among(const Strategy& other, const std::vector<int>& amounts) {
  std::vector<std::vector<AmountChances>> chances;
  for (const auto& choices : other) chances.push_back(chances_by_amount(choices, amounts));

  BestReply reply;
  std::vector<Sums> sums;
  for (int hand = 0; hand < Hand::kCount; ++hand) {
    sum_up(hand, chances, amounts, sums);
    BestLimits limits(sums);
    double most = std::numeric_limits<double>::lowest();
    WeightedReply best;
    for (std::size_t place = amounts.size(); place-- > 0;) {
      const int bid = amounts[place];
      const std::size_t limit = limits.for_bid(place, bid);
      const double worth = sums[place].folded + bid * sums[place].met - sums[place].shown + limits.worth(limit, bid);
      if (worth < most) continue;
      most = worth;
      best = {bid, amounts[limit]};
    }
    reply.strategy[hand] = {best};
    reply.winnings += most / amounts.front();
  }
  return reply;
}

}  // namespace liga::coach
