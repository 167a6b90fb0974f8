#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/games/game.hpp"
#include "liga/league/data_directory.hpp"
#include "liga/store/series.hpp"

// Leagues and their entrants. Functions here and in the module's other headers each make their own transaction, and
// throw UsageError for a name or value that is wrong, or Refusal for what cannot be granted.
namespace liga::league {

using store::Entrant;
using store::League;
using store::Series;

constexpr std::int64_t kMostRepeat = 100'000'000;

// What decides how a fixture is played: the game's settings and the limits.
std::vector<Setting> play_definitions(const games::Game& game);
// Those, admission's and the league's own.
std::vector<Setting> setting_definitions(const games::Game& game);

// The most entrants at one table.
std::int64_t seats_in(const games::Game& game, const Settings& settings);

const games::Game& game_of(Database& database, LeagueId league);
// Each has every setting.
std::vector<League> all_leagues(Database& database);
League league_with(Database& database, LeagueId id);
std::optional<League> find_league(Database& database, std::string_view name);
// With no name, the only one that is not archived.
League choose_league(Database& database, const std::optional<std::string>& name);

// `assignments` are KEY=VALUE. It takes the place of a league of the same name and game that has never been used.
League create_league(Database& database, std::string_view name, const games::Game& game,
                     const std::vector<std::string>& assignments);

struct Changed {
  League league;
  bool ladder_restarted = false;
};
// Rounds that have started keep the settings that they had.
Changed change_league(Database& database, LeagueId id, const std::vector<std::string>& assignments);

League rename_league(Database& database, LeagueId id, std::string_view name);
// An archived league can still be read, but plays nothing and takes no programs. Its schedules start no rounds.
League set_archived(Database& database, LeagueId id, bool archived);
void expect_not_archived(const League& league);
// Deletes a league with all its programs and results. One that has entrants must have been archived first, so that no
// single slip can lose their work.
void delete_league(Database& database, LeagueId id);

// A league's ladder or practice under its present rules.
Series present_series(Database& database, LeagueId league, Series::Kind kind);

// Without the house's.
std::vector<Entrant> entrants_in(Database& database, LeagueId league);
Entrant entrant_named(Database& database, LeagueId league, std::string_view name);
// A name that an entrant may have, tidied.
std::string entrant_name(std::string_view typed);
// Withdraws, disqualifies or reinstates it, and brings the tables into line.
void set_status(Database& database, EntrantId entrant, Entrant::Status status);

// While paused, no fixture is started. Submissions are still checked. Resuming also retries what was set aside outside
// the rounds. A round's fixtures wait to be asked for, as its secret has been published.
bool is_paused(Database& database);
void set_paused(Database& database, bool paused);

}  // namespace liga::league
