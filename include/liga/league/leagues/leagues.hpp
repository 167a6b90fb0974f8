#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/games/catalogue.hpp"
#include "liga/league/leagues/settings.hpp"
#include "liga/model/league.hpp"
#include "liga/model/series.hpp"

// Leagues and their entrants. Functions here and in the module's other headers each make their own transaction, and
// throw UsageError for a name or value that is wrong, or Refusal for what cannot be granted.
namespace liga::league {

class Database;

const games::Game& game_of(Database& database, LeagueId league);
// Each has every setting.
std::vector<League> all_leagues(Database& database);
League league_with(Database& database, LeagueId id);
std::optional<League> find_league(Database& database, std::string_view name);
// With no name, the only one that is not archived.
League choose_league(Database& database, const std::optional<std::string>& name);

void expect_not_archived(const League& league);

// A league's ladder or practice under its present rules.
Series present_series(Database& database, LeagueId league, Series::Kind kind);

// Without the house's.
std::vector<Entrant> entrants_in(Database& database, LeagueId league);
Entrant entrant_named(Database& database, LeagueId league, std::string_view name);
// A name that an entrant may have, tidied.
std::string entrant_name(std::string_view typed);

// These read one record by its id, and throw HostError if it is missing.
Entrant entrant_with(Database& database, EntrantId id);
Series series_with(Database& database, SeriesId id);

// The rounds, ladders and practices of every league that are still being played, oldest first.
std::vector<Series> open_series(Database& database);
bool is_paused(Database& database);

// How much is waiting, in every league.
struct Backlog {
  std::int64_t submissions = 0;
  std::int64_t fixtures = 0;
};

Backlog backlog(Database& database);

}  // namespace liga::league
