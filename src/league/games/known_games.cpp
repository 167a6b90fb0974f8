#include "liga/league/games/known_games.hpp"

#include <algorithm>

#include "liga/admission/game_builder.hpp"
#include "liga/core/spelling.hpp"
#include "liga/games/judged/definition.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/games.hpp"

namespace liga::league {
namespace {

void expect_own_setting_names(const games::Game& game) {
  const std::vector<Setting> all = setting_definitions(game);
  for (const Setting& setting : all) {
    if (std::ranges::count(all, setting.name, &Setting::name) > 1)
      throw UsageError(Message{"game.setting_taken", {{"name", setting.name}}});
  }
}

std::vector<GameId> current_games(Database& database) {
  std::vector<GameId> all;
  for (const games::Game& game : database.games().all()) all.push_back({game.name});
  for (const store::StoredGame& stored : store::games(database)) {
    const auto known = std::ranges::find(all, stored.name, &GameId::name);
    (known != all.end() ? *known : all.emplace_back()) = {stored.name, stored.version};
  }
  return all;
}

const games::Game& current_game(Database& database, const GameId& id) {
  return id.version ? game_of(database, id) : database.games().named(id.name);
}

}  // namespace

const games::Game& game_of(Database& database, const GameId& id) { return database.game(id); }

const games::Game& game_of(Database& database, LeagueId league) {
  return game_of(database, store::league(database, league).game);
}

const games::Game& game_of(Database& database, const Series& series) {
  return game_of(database, GameId{store::league(database, series.league).game.name, series.game_version});
}

const games::Game& game_of(Database& database, const Comparison& comparison) {
  const League league = store::league(database, store::entrant(database, comparison.entrant).league);
  return game_of(database, GameId{league.game.name, comparison.game_version});
}

std::vector<const games::Game*> all_games(Database& database) {
  std::vector<const games::Game*> all;
  for (const GameId& id : current_games(database)) all.push_back(&current_game(database, id));
  return all;
}

const games::Game& game_named(Database& database, std::string_view name) {
  const std::vector<GameId> all = current_games(database);
  const auto found = std::ranges::find(all, name, &GameId::name);
  if (found == all.end()) throw UsageError(no_such("game", name, names_of(all)));
  return current_game(database, *found);
}

std::vector<const games::Game*> games_seen_by(Database& database, const std::optional<Account>& reader) {
  if (may(reader, Right::manage_site)) return all_games(database);
  const std::vector<League> leagues = all_leagues(database);
  const std::vector<games::Game>& included = database.games().all();
  std::vector<const games::Game*> seen;
  for (const GameId& id : current_games(database)) {
    if (std::ranges::any_of(leagues,
                            [&](const League& league) { return league.game == id && may_see(league, reader); })) {
      seen.push_back(&current_game(database, id));
    } else if (const auto own = std::ranges::find(included, id.name, &games::Game::name); own != included.end()) {
      seen.push_back(&*own);
    }
  }
  return seen;
}

const games::Game& game_seen_by(Database& database, const std::optional<Account>& reader, std::string_view name) {
  std::vector<std::string> names;
  for (const games::Game* game : games_seen_by(database, reader)) {
    if (game->name == name) return *game;
    names.push_back(game->name);
  }
  throw UsageError(no_such("game", name, names));
}

const games::Game& ready_to_play(const games::Catalogue& games, const games::Game& game,
                                 sandbox::Protection protection) {
  if (!game.judged) return games.named(game.name);
  if (const games::Game* kept = games.find_version(game.judged->version)) return *kept;
  expect_own_setting_names(game);
  return games.add_version(admission::build_game(referee::ProgramCache(), protection, game));
}

std::vector<GameVersion> versions_of_game(Database& database, std::string_view name) {
  std::vector<GameVersion> versions;
  for (const store::StoredGame& stored : store::games(database)) {
    if (stored.name == name) versions.insert(versions.begin(), {{stored.name, stored.version}, stored.added_at});
  }
  return versions;
}

}  // namespace liga::league
