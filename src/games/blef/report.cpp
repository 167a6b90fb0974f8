#include "blef/report.hpp"

#include <fmt/core.h>

#include "blef/wording.hpp"

namespace liga::games::blef {
namespace {

std::string name_of(const Hand& hand) { return fmt::format("{} {}", hand.digits(), title_of(hand).text()); }

constexpr const char* kBluffs = "highlights.bluffs";

}  // namespace

MatchReport make_report(const Terms& terms, std::string_view deals, const std::vector<std::string>& names,
                        DealRange range) {
  MatchReport report{{{terms.chips.count}, {terms.chips.count}},
                     {"Deal", "Stake", names[0], "Bids", names[1], "Bids", "Chips", "Outcome"}};
  Highlights pots{"highlights.pots"};
  Highlights bluffs{kBluffs};
  LedgerReader reader(terms, deals);
  for (LedgerEntry entry; reader.next(entry);) {
    const Deal& deal = entry.deal;
    for (std::size_t seat = 0; seat < 2; ++seat) report.curve[seat].push_back(entry.after[seat].count);
    if (deal.ending != Ending::tie) pots.offer({entry.number, entry.amount.count});
    if (is_bluff(deal)) bluffs.offer({entry.number, entry.amount.count});
    if (entry.number < range.first || entry.number > range.last) continue;
    report.rows.push_back({std::to_string(entry.number), std::to_string(entry.stake.count), name_of(deal.hands[0]),
                           describe(deal.replies[0], entry.cap).text(), name_of(deal.hands[1]),
                           describe(deal.replies[1], entry.cap).text(),
                           fmt::format("{}:{}", entry.after[0].count, entry.after[1].count),
                           explain(entry, names).text()});
  }
  report.highlights = {std::move(pots), std::move(bluffs)};
  return report;
}

MatchReport make_report_of_chips(const Terms& terms, std::string_view deals) {
  MatchReport report = make_report(terms, deals, {"", ""}, {1, 0});
  std::erase_if(report.highlights, [](const Highlights& kind) { return kind.title == kBluffs; });
  return report;
}

}  // namespace liga::games::blef
