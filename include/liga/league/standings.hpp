#pragma once

#include <optional>
#include <vector>

#include "liga/league/leagues.hpp"
#include "liga/model/standing.hpp"

namespace liga::league {

// Ranked: of one round or ladder, or else of the season.
std::vector<Standing> standings(Database& database, LeagueId league, std::optional<SeriesId> series = std::nullopt);

}  // namespace liga::league
