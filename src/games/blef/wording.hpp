#pragma once

#include "blef/ledger.hpp"

// What the terminal's report and the site both say of a deal.
namespace liga::games::blef {

// "pair of 7s".
Message title_of(const Hand& hand);
// "10 up to 30".
Message describe(const Reply& reply, Chips cap);
// Who won what, and why.
Message explain(const LedgerEntry& entry, const std::vector<std::string>& names);

// It was won blind with the worse hand.
bool is_bluff(const Deal& deal);

}  // namespace liga::games::blef
