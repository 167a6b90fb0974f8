#include "blef/stored_deals.hpp"

namespace liga::games::blef {
namespace {

// Differences wrap round, so that even a forged log's values go in and come out unchanged.
std::uint64_t above(std::int64_t value, std::int64_t base) {
  return static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(base);
}

std::int64_t plus(std::int64_t base, std::uint64_t difference) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(base) + difference);
}

}  // namespace

void DealWriter::add(const Deal& deal) {
  std::array<char, 9 * kLongestNumber> entry;
  char* end = entry.data();
  for (std::size_t seat = 0; seat < 2; ++seat) {
    end = put_number(end, deal.hands[seat].number());
    end = put_number(end, above(deal.replies[seat].bid.count, stake_.count));
    end = put_number(end, above(deal.replies[seat].raise.count, 0));
    end = put_number(end, above(position_.told[seat].count(), deal.told[seat].count()));
  }
  end = put_number(end, static_cast<std::uint64_t>(deal.ending));
  bytes_.append(entry.data(), end - entry.data());
  settle(deal, position_.stacks);
  position_.told = deal.told;
  ++position_.deals;
  stake_ = terms_.stake_in(position_.deals + 1, position_.stacks);
}

bool DealReader::next(SettledDeal& entry) {
  if (reader_.done()) return false;
  entry.number = ++position_.deals;
  entry.stake = terms_.stake_in(entry.number, position_.stacks);
  entry.cap = at_risk(position_.stacks);
  Deal& deal = entry.deal;
  for (std::size_t seat = 0; seat < 2; ++seat) {
    deal.hands[seat] = Hand::numbered(static_cast<int>(reader_.number_up_to(Hand::kCount - 1)));
    deal.replies[seat].bid = {plus(entry.stake.count, reader_.number())};
    deal.replies[seat].raise = {plus(0, reader_.number())};
    deal.told[seat] = std::chrono::milliseconds(plus(position_.told[seat].count(), 0 - reader_.number()));
  }
  deal.ending = static_cast<DealEnding>(reader_.number_up_to(static_cast<std::uint64_t>(DealEnding::second_blind)));
  entry.amount = settle(deal, position_.stacks);
  entry.after = position_.stacks;
  position_.told = deal.told;
  return true;
}

}  // namespace liga::games::blef
