#pragma once

#include "liga/games/blef/deal.hpp"
#include "liga/games/rules.hpp"

// Deals as the lines of a log. Rules has the contracts.
namespace liga::games::blef {

void write_deal_lines(const Terms& terms, std::string_view deals, const Rules::Sink& sink);
std::string read_deal_lines(const Terms& terms, const std::vector<std::string>& lines);

}  // namespace liga::games::blef
