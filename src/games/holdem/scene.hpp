#pragma once

#include "holdem/deal.hpp"

namespace liga::games::holdem {

// For the template holdem/deal. With a `viewer`, only the cards that its seat may see.
Json scene_of(const Deal& deal, const std::vector<std::string>& names, Locale locale,
              std::optional<std::size_t> viewer);

}  // namespace liga::games::holdem
