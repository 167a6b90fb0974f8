#pragma once

#include "blef/stored_deals.hpp"

namespace liga::games::blef {

// Names a hand, as in "pair of 7s".
Message title_of(const Hand& hand);
// Returns a hand's cards and title, for the templates.
Json picture_of(const Hand& hand, Locale locale);
// Returns the data for web/deal.mustache, with both hands shown.
Json scene_of(const SettledDeal& entry, const std::vector<std::string>& names, Locale locale);

}  // namespace liga::games::blef
