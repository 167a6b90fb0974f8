#pragma once

#include "liga/league/leagues/leagues.hpp"

// The organiser's changes to leagues. `assignments` are settings written as KEY=VALUE.
namespace liga::league {

// Creates a league. It takes over the data directory's default league if that has the same name and was never used.
League create_league(Database& database, std::string_view name, const games::Game& game,
                     const std::vector<std::string>& assignments);

// Throws what create_league() would throw in a new data directory, and stores nothing.
void check_new_league(const games::Catalogue& games, std::string_view name, const games::Game& game,
                      const std::vector<std::string>& assignments);

struct SettingsChange {
  League league;
  bool ladder_restarted = false;
};

// Changes a league's settings. New rules of play restart the ladder. Rounds that have started keep their settings.
SettingsChange change_league(Database& database, LeagueId id, const std::vector<std::string>& assignments);
// Returns how many played fixtures would leave the ladder if these changes were made. It throws as change_league()
// does.
std::int64_t ladder_fixtures_lost_by(Database& database, const League& league,
                                     const std::vector<std::string>& assignments);

League rename_league(Database& database, LeagueId id, std::string_view name);

// An archived league can still be read, but plays nothing and takes no programs. Its schedules start no rounds.
League set_archived(Database& database, LeagueId id, bool archived);

// Deletes a league with all its programs and results. One that has entrants must have been archived first, so that no
// single slip can lose their work.
void delete_league(Database& database, LeagueId id);

}  // namespace liga::league
