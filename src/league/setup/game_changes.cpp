#include "liga/league/setup/game_changes.hpp"

#include <algorithm>

#include "ladder/ladder.hpp"
#include "leagues/playable_settings.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/games/judged/definition.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/history.hpp"
#include "liga/league/milestones/attempts.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/rounds/troubles.hpp"
#include "liga/store/blobs.hpp"
#include "liga/store/games.hpp"

namespace liga::league {
namespace {

// Returns a league's settings under another version of its game, and notes those whose values change.
Settings carried_over(const League& league, const games::Game& earlier, const games::Game& game, MovedLeague& moved) {
  const Settings defaults = Settings::of(setting_definitions(earlier));
  Settings settings;
  for (const Setting& setting : setting_definitions(game)) {
    const SettingValue* held = league.settings.find(setting.name);
    SettingValue value = setting.initial;
    try {
      if (held != nullptr && *held != *defaults.find(setting.name)) value = setting.parse(to_string(*held));
    } catch (const UsageError&) {
      value = setting.initial;
    }
    if (held != nullptr && *held != value) moved.changed_settings.push_back(setting.name + '=' + to_string(value));
    settings.set(setting.name, std::move(value));
  }
  try {
    expect_playable(game, settings);
  } catch (const UsageError& error) {
    throw UsageError(Message{"game.league_objects", {{"league", league.name}, {"cause", error.message()}}});
  }
  return settings;
}

// Returns the effect of adding `game`, and fills `leagues` with the leagues that move, as they would then be.
AddedGame plan_adding(Database& database, const games::Game& game, std::vector<League>& leagues) {
  const auto& included = database.games().all();
  const auto namesake = std::ranges::find(included, game.name, &games::Game::name);
  if (namesake != included.end() && !namesake->judged) throw Refusal(Message{"game.built_in", {{"name", game.name}}});
  const std::vector<GameVersion> versions = versions_of_game(database, game.name);
  using enum AddedGame::Kind;
  AddedGame added{versions.empty() ? first_version : versions.front().id == game.id() ? unchanged : new_version};
  for (League league : all_leagues(database)) {
    if (league.game.name != game.name || league.game == game.id() || league.archived) continue;
    MovedLeague& moved = added.leagues.emplace_back(
        MovedLeague{league.name, present_series(database, league.id, Series::Kind::ladder).played});
    for (const Series& round : rounds_of(database, league.id)) {
      if (round.open()) moved.open_rounds.push_back(round.number);
    }
    league.settings = carried_over(league, game_of(database, league), game, moved);
    league.game = game.id();
    leagues.push_back(std::move(league));
  }
  return added;
}

void store_moved(Database& database, const League& league) {
  store::update_league(database, league);
  restart_ladder_and_practice(database, league);
  restart_attempts(database, league);
  retry_work_set_aside(database, league.id);
  note_in_history(database, {league.id, {"history.game_version", {{"version", league.game.short_version()}}}});
}

}  // namespace

AddedGame effect_of_adding(Database& database, const games::Game& game) {
  std::vector<League> leagues;
  return plan_adding(database, game, leagues);
}

AddedGame add_game(Database& database, const games::Game& game) {
  LIGA_ASSERT(game.judged && game.judged->judge);
  const store::Blob files(game.judged->folder.packed(), cache_folder());
  const store::Blob judge(game.judged->judge->program.packed(), cache_folder());
  Transaction transaction(database);
  std::vector<League> leagues;
  AddedGame added = plan_adding(database, game, leagues);
  store::put_blob(database, files);
  store::put_blob(database, judge);
  store::put_game(database, {game.name, files.digest, judge.digest, time_now()});
  for (const League& league : leagues) store_moved(database, league);
  transaction.commit();
  return added;
}

bool move_to_current_game(Database& database, League& league) {
  const games::Game& game = game_named(database, league.game.name);
  if (game.id() == league.game) return false;
  MovedLeague moved;
  league.settings = carried_over(league, game_of(database, league), game, moved);
  league.game = game.id();
  store_moved(database, league);
  return true;
}

void remove_game(Database& database, std::string_view name) {
  Transaction transaction(database);
  if (versions_of_game(database, game_named(database, name).name).empty())
    throw Refusal(Message{"game.not_added", {{"name", std::string(name)}}});
  std::vector<League> leagues = store::leagues(database);
  std::erase_if(leagues, [&](const League& league) { return league.game.name != name; });
  if (!leagues.empty())
    throw Refusal(Message{"game.in_use", {{"name", std::string(name)}, {"leagues", join(names_of(leagues), ", ")}}});
  store::delete_game(database, name);
  transaction.commit();
}

}  // namespace liga::league
