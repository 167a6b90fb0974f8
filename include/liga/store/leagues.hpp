#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/model/ids.hpp"
#include "liga/model/league.hpp"
#include "liga/store/database.hpp"

// Stores leagues, their entrants and schedules, and the site's own values. Leagues and entrants are listed in order of
// creation.
namespace liga::store {

std::vector<League> leagues(Database& database);
League league(Database& database, LeagueId id);
// Returns the time when the first league was created, which tells one data directory from another.
Time founded_at(Database& database);
LeagueId add_league(Database& database, const League& league);
// Stores every field but the game.
void update_league(Database& database, const League& league);

std::vector<Entrant> entrants(Database& database, LeagueId league);
// These two return the entrants that an account has alone, and the teams that it is in now.
std::vector<Entrant> entrants_of(Database& database, AccountId account);
std::vector<Entrant> teams_of(Database& database, AccountId account);
Entrant entrant(Database& database, EntrantId id);
// Names match in any letter case and Unicode form.
std::optional<Entrant> find_entrant(Database& database, LeagueId league, std::string_view name);
EntrantId add_entrant(Database& database, const Entrant& entrant);
// Stores every field but the league and the members.
void update_entrant(Database& database, const Entrant& entrant);

// Returns the schedules of every league, soonest first.
std::vector<Schedule> schedules(Database& database);
// Stores a schedule, and gives it an id if it has none.
void put_schedule(Database& database, Schedule& schedule);
void delete_schedule(Database& database, ScheduleId id);

// These read and write small values that belong to the whole data directory, such as the join code.
std::optional<std::string> site_value(Database& database, std::string_view key);
void set_site_value(Database& database, std::string_view key, std::string_view value);

}  // namespace liga::store
