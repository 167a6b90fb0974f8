#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/model/ids.hpp"
#include "liga/model/league.hpp"
#include "liga/model/settings.hpp"
#include "liga/store/database.hpp"

namespace liga::store {

// In order of creation.
std::vector<League> leagues(Database& database);
League league(Database& database, LeagueId id);
// When the first was created, which tells one data directory from another.
Time founded_at(Database& database);
LeagueId add_league(Database& database, const League& league);
// All but its game.
void update_league(Database& database, const League& league);

// In order of creation.
std::vector<Entrant> entrants(Database& database, LeagueId league);
std::vector<Entrant> entrants_of(Database& database, AccountId account);
Entrant entrant(Database& database, EntrantId id);
// Whatever its case or Unicode form.
std::optional<Entrant> find_entrant(Database& database, LeagueId league, std::string_view name);
EntrantId add_entrant(Database& database, const Entrant& entrant);
// All but its league.
void update_entrant(Database& database, const Entrant& entrant);

}  // namespace liga::store
