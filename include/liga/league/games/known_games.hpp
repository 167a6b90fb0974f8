#pragma once

#include <string_view>
#include <vector>

#include "liga/league/leagues/permissions.hpp"
#include "liga/model/comparison.hpp"
#include "liga/sandbox/job.hpp"

// Looks up the games of a data directory: those that were added to it, and those that come with Liga. A reference to a
// game lasts as long as the catalogue that the directory was opened with.
namespace liga::league {

// These return a game that is ready to play. A round, a ladder and a comparison keep the version that they began with.
const games::Game& game_of(Database& database, const GameId& id);
inline const games::Game& game_of(Database& database, const League& league) { return game_of(database, league.game); }
const games::Game& game_of(Database& database, LeagueId league);
const games::Game& game_of(Database& database, const Series& series);
const games::Game& game_of(Database& database, const Comparison& comparison);

// Returns the current version of each game, those that come with Liga first. One of those that has a judge and was
// never added is not ready to play, and ready_to_play() builds its judge.
std::vector<const games::Game*> all_games(Database& database);
// Returns one of those. Throws UsageError, with the nearest name, if there is no such game.
const games::Game& game_named(Database& database, std::string_view name);

// Returns the games that a reader may know of: those that come with Liga, and those of the leagues that the reader may
// see. An organiser sees them all, so a game can be tried before its league exists.
std::vector<const games::Game*> games_seen_by(Database& database, const std::optional<Account>& reader);
// Returns one of those. Throws UsageError if there is no such game.
const games::Game& game_seen_by(Database& database, const std::optional<Account>& reader, std::string_view name);

// Returns the game as `games` keeps it. If need be it builds the judge first, which may take seconds. Throws Refusal if
// the judge cannot be built, and UsageError if one of the game's settings has the name of one of Liga's.
const games::Game& ready_to_play(const games::Catalogue& games, const games::Game& game,
                                 sandbox::Protection protection);

// One stored version of a game.
struct GameVersion {
  GameId id;
  Time added_at;
};
// Returns the stored versions of a game, newest first.
std::vector<GameVersion> versions_of_game(Database& database, std::string_view name);

}  // namespace liga::league
