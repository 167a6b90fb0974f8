#pragma once

#include "liga/games/blef/deal.hpp"
#include "liga/games/rules.hpp"

namespace liga::games::blef {

// Names each hand and gives the reason for each outcome.
MatchReport make_report(const Terms& terms, std::string_view deals, const std::vector<std::string>& names,
                        DealRange range);

// The curves and the highlights that follow from the stacks alone.
MatchReport make_report_of_chips(const Terms& terms, std::string_view deals);

}  // namespace liga::games::blef
