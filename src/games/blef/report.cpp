#include "blef/report.hpp"

#include <fmt/core.h>

#include "blef/ledger.hpp"

namespace liga::games::blef {
namespace {

std::string describe(const Reply& reply, Chips cap) {
  const Chips bid = reply.bid_within(cap);
  const Chips limit = reply.limit_within(cap);
  if (bid == cap) return fmt::format("all in ({})", cap.count);
  return limit == bid ? std::to_string(bid.count) : fmt::format("{} up to {}", bid.count, limit.count);
}

// Why the first hand is the better.
const char* reason_for(const Hand& better, const Hand& worse) {
  if (better.kind() != worse.kind()) {
    constexpr std::array<const char*, 4> kNames = {"", "a pair", "a straight", "three of a kind"};
    return kNames[static_cast<std::size_t>(better.kind())];
  }
  switch (better.kind()) {
    case Hand::Kind::three_of_a_kind:
      return "the higher three";
    case Hand::Kind::straight:
      return "the higher straight";
    case Hand::Kind::pair:
      return better.cards()[1] == worse.cards()[1] ? "the higher odd card" : "the higher pair";
    case Hand::Kind::nothing:
      break;
  }
  return "the higher cards";
}

std::string explain(const Entry& entry, const std::vector<std::string>& names) {
  const Deal& deal = entry.deal;
  const auto seat = winner_of(deal.ending);
  if (!seat) return "tie: equal hands at showdown";
  const std::size_t winner = index_of(*seat);
  const std::size_t loser = 1 - winner;
  if (!is_blind(deal.ending)) {
    return fmt::format("{} wins {} at showdown with {}", names[winner], entry.amount.count,
                       reason_for(deal.hands[winner], deal.hands[loser]));
  }
  const bool bluff = deal.hands[winner].strength() < deal.hands[loser].strength();
  return fmt::format("{} wins {} blind: bid {} is over limit {}{}", names[winner], entry.amount.count,
                     deal.replies[winner].bid_within(entry.cap).count,
                     deal.replies[loser].limit_within(entry.cap).count, bluff ? ", a bluff" : "");
}

}  // namespace

Report make_report(const Terms& terms, std::string_view deals, const std::vector<std::string>& names, DealRange range) {
  Report report{"chips",
                {{terms.chips.count}, {terms.chips.count}},
                {"Deal", "Stake", names[0], "Bids", names[1], "Bids", "Chips", "Outcome"}};
  LedgerReader reader(terms, deals);
  for (Entry entry; reader.next(entry);) {
    for (std::size_t seat = 0; seat < 2; ++seat) report.curve[seat].push_back(entry.after[seat].count);
    if (entry.number < range.first || entry.number > range.last) continue;
    const Deal& deal = entry.deal;
    report.rows.push_back({std::to_string(entry.number), std::to_string(entry.stake.count), deal.hands[0].name(),
                           describe(deal.replies[0], entry.cap), deal.hands[1].name(),
                           describe(deal.replies[1], entry.cap),
                           fmt::format("{}:{}", entry.after[0].count, entry.after[1].count), explain(entry, names)});
  }
  return report;
}

}  // namespace liga::games::blef
