#pragma once

#include "liga/league/leagues/leagues.hpp"
#include "liga/model/totals.hpp"

namespace liga::league {

// A house bot is submitted like any other, the first time that it is wanted and whenever it has changed.
Seating house_seating(Database& database, const League& league, std::string_view name);

}  // namespace liga::league
