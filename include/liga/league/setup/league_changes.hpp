#pragma once

#include "liga/league/leagues/leagues.hpp"

namespace liga::league {

// `assignments` are KEY=VALUE. It takes the place of a league of the same name and game that has never been used.
League create_league(Database& database, std::string_view name, const games::Game& game,
                     const std::vector<std::string>& assignments);

// Throws what create_league() would throw for these in a new data directory, and stores nothing.
void check_new_league(const games::Catalogue& games, std::string_view name, const games::Game& game,
                      const std::vector<std::string>& assignments);

struct SettingsChange {
  League league;
  bool ladder_restarted = false;
};

// Rounds that have started keep the settings that they had.
SettingsChange change_league(Database& database, LeagueId id, const std::vector<std::string>& assignments);

League rename_league(Database& database, LeagueId id, std::string_view name);

// An archived league can still be read, but plays nothing and takes no programs. Its schedules start no rounds.
League set_archived(Database& database, LeagueId id, bool archived);

// Deletes a league with all its programs and results. One that has entrants must have been archived first, so that no
// single slip can lose their work.
void delete_league(Database& database, LeagueId id);

}  // namespace liga::league
