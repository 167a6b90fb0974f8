#include "liga/games/blef/deal.hpp"

#include <algorithm>

namespace liga::games::blef {

std::vector<Setting> Terms::definitions() {
  const Terms usual;
  return {
      {"chips", "each bot's stack at the start", usual.chips.count, kFewestChips.count, kMostChips.count},
      {"time_ms", "each bot's time for the whole match", usual.time.count(), 1000, 10000},
      {"deals", "the most deals in a match", usual.deals, 1, 100000},
      {"stake", "the least bid in the first deal", usual.stake.count, 1, Setting::kNoLimit},
      {"stake_step", "how much the stake rises by", usual.stake_step.count, 0, Setting::kNoLimit},
      {"stake_every", "how many deals pass between rises", usual.stake_every, 1, Setting::kNoLimit},
      {"win_points", "league points for a win", usual.win_points, 0, 1000},
      {"draw_points", "league points for a draw", usual.draw_points, 0, 1000},
  };
}

Terms Terms::from(const Settings& settings) {
  return {.chips = {settings.number("chips")},
          .time = std::chrono::milliseconds(settings.number("time_ms")),
          .deals = static_cast<int>(settings.number("deals")),
          .stake = {settings.number("stake")},
          .stake_step = {settings.number("stake_step")},
          .stake_every = settings.number("stake_every"),
          .win_points = settings.number("win_points"),
          .draw_points = settings.number("draw_points")};
}

Chips Terms::stake_in(int deal, const Stacks& stacks) const {
  // The stake and its step have no upper limit. Capping them first keeps the sum from overflowing.
  const Chips cap = at_risk(stacks);
  const Chips risen{std::min(stake_step, cap).count * ((deal - 1) / stake_every)};
  return std::min(cap, std::min(stake, cap) + risen);
}

Chips Reply::bid_within(Chips cap) const { return std::clamp(bid, Chips{0}, cap); }

Chips Reply::limit_within(Chips cap) const { return std::min(bid_within(cap) + std::clamp(raise, Chips{0}, cap), cap); }

std::optional<Seat> winner_of(DealEnding ending) {
  if (ending == DealEnding::tie) return std::nullopt;
  return seat_at(ending == DealEnding::first_at_showdown || ending == DealEnding::first_blind ? 0 : 1);
}

DealEnding decide(const std::array<Hand, 2>& hands, const std::array<Reply, 2>& replies, const Stacks& stacks) {
  const Chips cap = at_risk(stacks);
  if (replies[0].bid_within(cap) > replies[1].limit_within(cap)) return DealEnding::first_blind;
  if (replies[1].bid_within(cap) > replies[0].limit_within(cap)) return DealEnding::second_blind;
  if (hands[0] == hands[1]) return DealEnding::tie;
  return hands[0].strength() > hands[1].strength() ? DealEnding::first_at_showdown : DealEnding::second_at_showdown;
}

Chips settle(const Deal& deal, Stacks& stacks) {
  const auto seat = winner_of(deal.ending);
  if (!seat) return {};
  const std::size_t winner = index_of(*seat);
  const std::size_t loser = 1 - winner;
  const Chips cap = at_risk(stacks);
  const Chips losers_bid = deal.replies[loser].bid_within(cap);
  const Chips amount = is_blind(deal.ending) ? losers_bid : std::max(losers_bid, deal.replies[winner].bid_within(cap));
  stacks[winner] = stacks[winner] + amount;
  stacks[loser] = stacks[loser] - amount;
  return amount;
}

}  // namespace liga::games::blef
