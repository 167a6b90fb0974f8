#include "blef/wording.hpp"

namespace liga::games::blef {
namespace {

std::string kind_of(const Hand& hand) {
  constexpr std::array<const char*, 4> kKinds = {"nothing", "pair", "straight", "three"};
  return kKinds[static_cast<std::size_t>(hand.kind())];
}

// Why the first hand is the better.
std::string reason_for(const Hand& better, const Hand& worse) {
  if (better.kind() != worse.kind()) return kind_of(better);
  if (better.kind() == Hand::Kind::pair && better.cards()[1] == worse.cards()[1]) return "odd_card";
  return "higher_" + kind_of(better);
}

}  // namespace

Message title_of(const Hand& hand) { return {"blef.hand." + kind_of(hand), {{"rank", rank_of(hand.cards()[1])}}}; }

Message describe(const Reply& reply, Chips cap) {
  const Chips bid = reply.bid_within(cap);
  const Chips limit = reply.limit_within(cap);
  const char* code = bid == cap ? "blef.reply.all_in" : limit == bid ? "blef.reply.bid" : "blef.reply.limit";
  return {code, {{"bid", bid.count}, {"limit", limit.count}}};
}

bool is_bluff(const Deal& deal) {
  const std::size_t winner = deal.ending == Ending::first_blind ? 0 : 1;
  return is_blind(deal.ending) && deal.hands[winner].strength() < deal.hands[1 - winner].strength();
}

Message explain(const LedgerEntry& entry, const std::vector<std::string>& names) {
  const Deal& deal = entry.deal;
  const auto seat = winner_of(deal.ending);
  if (!seat) return {"blef.outcome.tie"};
  const std::size_t winner = index_of(*seat);
  const std::size_t loser = 1 - winner;
  if (!is_blind(deal.ending)) {
    return {"blef.outcome.showdown",
            {{"name", names[winner]},
             {"amount", entry.amount.count},
             {"reason", reason_for(deal.hands[winner], deal.hands[loser])}}};
  }
  return {is_bluff(deal) ? "blef.outcome.bluff" : "blef.outcome.blind",
          {{"name", names[winner]},
           {"amount", entry.amount.count},
           {"bid", deal.replies[winner].bid_within(entry.cap).count},
           {"limit", deal.replies[loser].limit_within(entry.cap).count}}};
}

}  // namespace liga::games::blef
