#include "liga/league/setup/league_changes.hpp"

#include "ladder/ladder.hpp"
#include "leagues/playable_settings.hpp"
#include "liga/core/names.hpp"
#include "liga/core/text.hpp"
#include "liga/games/judged/definition.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/history.hpp"
#include "liga/league/leagues/members.hpp"
#include "liga/league/milestones/attempts.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/setup/game_changes.hpp"
#include "liga/league/standings/standings.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/games.hpp"
#include "liga/store/removal.hpp"

namespace liga::league {
namespace {

// A deadline is kept as the moment that it meant when it was typed.
Settings assigned(Database& database, const games::Game& game, const Settings& base,
                  const std::vector<std::string>& assignments) {
  const std::vector<Setting> definitions = setting_definitions(game);
  Settings settings = Settings::of(definitions, base);
  const Settings before = settings;
  settings.assign(definitions, assignments);
  const auto is_new = [&](const char* name, const char* nothing) {
    return settings.word(name) != before.word(name) && settings.word(name) != nothing;
  };
  if (is_new("time_zone", "site")) settings.set("time_zone", Calendar(settings.word("time_zone")).zone());
  if (is_new("deadline", "none"))
    settings.set("deadline", iso_time(calendar_of(database, settings).moment(settings.word("deadline"), time_now())));
  const std::vector<std::string> classes = classes_in(settings.word("members"));
  settings.set("members", classes.empty() ? "all" : join(classes, ", "));
  expect_playable(game, settings);
  return settings;
}

bool changes_play(const games::Game& game, const Settings& before, const Settings& after) {
  const std::vector<Setting> rules = play_definitions(game);
  return Settings::of(rules, before) != Settings::of(rules, after) ||
         before.number("ladder_repeat") != after.number("ladder_repeat");
}

void note_changed_settings(Database& database, const League& league, const Settings& before) {
  for (const auto& [name, value] : league.settings.entries()) {
    if (value == *before.find(name)) continue;
    note_in_history(
        database,
        {league.id,
         {"history.setting", {{"setting", name}, {"from", to_string(*before.find(name))}, {"to", to_string(value)}}}});
  }
}

std::string league_name(std::string_view typed) {
  std::string name = clean_name(typed, "league");
  if (contains(name, "/") || name == "." || name == "..") throw UsageError(Message{"league.slash"});
  return name;
}

void expect_no_open_round(Database& database, const League& league) {
  for (const Series& round : rounds_of(database, league.id)) {
    if (round.open()) throw Refusal(Message{"league.round_open", {{"name", league.name}, {"round", round.number}}});
  }
}

}  // namespace

League create_league(Database& database, std::string_view name, const games::Game& game,
                     const std::vector<std::string>& assignments) {
  League league{.name = league_name(name), .game = game.id(), .settings = assigned(database, game, {}, assignments)};
  Transaction transaction(database);
  if (const auto taken = find_league(database, league.name)) {
    const bool untouched = taken->id == store::leagues(database).front().id && taken->name == game.name &&
                           taken->game == game.id() && !game.judged &&
                           taken->settings == assigned(database, game, {}, {}) &&
                           store::entrants(database, taken->id).empty() && !taken->archived;
    if (!untouched) throw Refusal(Message{"league.taken", {{"name", taken->name}}});
    league = change_league(database, taken->id, assignments).league;
  } else {
    if (game.judged && !store::find_game(database, game.judged->version)) add_game(database, game);
    league.id = store::add_league(database, league);
    restart_ladder_and_practice(database, league);
    note_in_history(database, {league.id, {"history.league_created", {{"league", league.name}}}});
  }
  transaction.commit();
  return league;
}

void check_new_league(const games::Catalogue& games, std::string_view name, const games::Game& game,
                      const std::vector<std::string>& assignments) {
  Database in_memory({}, games);
  create_league(in_memory, name, game, assignments);
}

SettingsChange change_league(Database& database, LeagueId id, const std::vector<std::string>& assignments) {
  Transaction transaction(database);
  League league = league_by_id(database, id);
  const games::Game& game = game_of(database, league);
  const Settings before = std::exchange(league.settings, assigned(database, game, league.settings, assignments));
  store::update_league(database, league);
  note_changed_settings(database, league, before);
  export_season(database, id);

  const bool restart = changes_play(game, before, league.settings);
  if (restart) {
    expect_not_archived(league);
    restart_ladder_and_practice(database, league);
    restart_attempts(database, league);
  } else if (std::ranges::any_of(std::array{"ladder_all_pairs", "ladder_margin"}, [&](const char* name) {
               return before.number(name) != league.settings.number(name);
             })) {
    fill_ladder(database, league);
  }
  transaction.commit();
  return {league, restart};
}

std::int64_t ladder_fixtures_lost_by(Database& database, const League& league,
                                     const std::vector<std::string>& assignments) {
  const games::Game& game = game_of(database, league);
  if (!changes_play(game, league.settings, assigned(database, game, league.settings, assignments))) return 0;
  expect_not_archived(league);
  return present_series(database, league.id, Series::Kind::ladder).played;
}

League rename_league(Database& database, LeagueId id, std::string_view name) {
  Transaction transaction(database);
  League league = league_by_id(database, id);
  const std::string old_name = std::exchange(league.name, league_name(name));
  if (const auto taken = find_league(database, league.name); taken && taken->id != id)
    throw Refusal(Message{"league.name_taken", {{"name", taken->name}}});
  store::update_league(database, league);
  note_in_history(database, {id, {"history.league_renamed", {{"from", old_name}, {"to", league.name}}}});
  transaction.commit();
  return league;
}

League set_archived(Database& database, LeagueId id, bool archived) {
  Transaction transaction(database);
  League league = league_by_id(database, id);
  if (archived) expect_no_open_round(database, league);
  if (std::exchange(league.archived, archived) != archived)
    note_in_history(database, {id, {archived ? "history.league_archived" : "history.league_restored"}});
  store::update_league(database, league);
  if (archived) {
    for (const Series::Kind kind : {Series::Kind::ladder, Series::Kind::practice})
      store::drop_unplayed_of_series(database, present_series(database, id, kind).id);
  } else if (!move_to_current_game(database, league)) {
    for (const Entrant& entrant : entrants_in(database, id)) update_ladder(database, entrant);
    queue_attempts(database, league);
  }
  transaction.commit();
  return league;
}

void delete_league(Database& database, LeagueId id) {
  {
    Transaction transaction(database);
    const League league = store::league(database, id);
    const std::int64_t entrants = std::ssize(entrants_in(database, id));
    if (store::leagues(database).size() == 1) throw Refusal(Message{"league.only", {{"name", league.name}}});
    if (entrants > 0 && !league.archived)
      throw Refusal(Message{"league.not_empty", {{"name", league.name}, {"count", entrants}}});
    expect_no_open_round(database, league);
    store::delete_league(database, id);
    note_in_history(database, {{}, {"history.league_deleted", {{"league", league.name}}}});
    transaction.commit();
  }
  database.purge_deleted();
}

}  // namespace liga::league
