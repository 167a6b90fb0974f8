#include "liga/league/leagues.hpp"

#include <algorithm>

#include "formats/format.hpp"
#include "ladder/ladder.hpp"
#include "liga/core/text.hpp"
#include "liga/league/json.hpp"
#include "liga/league/rounds.hpp"
#include "liga/league/schedules.hpp"
#include "liga/league/standings.hpp"
#include "liga/league/troubles.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/removal.hpp"

namespace liga::league {
namespace {

using store::Transaction;

League completed(League league) {
  league.settings = Settings::of(setting_definitions(games::named(league.game)), league.settings);
  return league;
}

void start_ladder_and_practice(Database& database, const League& league) {
  for (const Series::Kind kind : {Series::Kind::ladder, Series::Kind::practice}) start_afresh(database, league, kind);
}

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
  if (auto objection = format_of(settings).objection_to(seats_in(game, settings)))
    throw UsageError(std::move(*objection));
  return settings;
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

std::vector<League> all_leagues(Database& database) {
  std::vector<League> all = store::leagues(database);
  std::ranges::transform(all, all.begin(), completed);
  return all;
}

League league_with(Database& database, LeagueId id) { return completed(store::league(database, id)); }

std::optional<League> find_league(Database& database, std::string_view name) {
  const std::string key = name_key(name);
  for (League& league : store::leagues(database)) {
    if (name_key(league.name) == key) return completed(std::move(league));
  }
  return std::nullopt;
}

League choose_league(Database& database, const std::optional<std::string>& name) {
  const std::vector<League> all = store::leagues(database);
  if (!name) {
    std::vector<League> usual = all;
    if (!std::ranges::all_of(all, &League::archived))
      std::erase_if(usual, [](const League& league) { return league.archived; });
    if (usual.size() == 1) return completed(usual.front());
    throw UsageError("there are several leagues, so name one with --league: " + join(names_of(usual), ", "));
  }
  if (auto found = find_league(database, *name)) return std::move(*found);
  throw UsageError(no_such("league", *name, names_of(all)));
}

League create_league(Database& database, std::string_view name, const games::Game& game,
                     const std::vector<std::string>& assignments) {
  League league{.name = league_name(name), .game = game.name, .settings = assigned(database, game, {}, assignments)};
  Transaction transaction(database);
  if (const auto taken = find_league(database, league.name)) {
    const bool untouched = taken->id == store::leagues(database).front().id && taken->name == game.name &&
                           taken->game == game.name && taken->settings == assigned(database, game, {}, {}) &&
                           store::entrants(database, taken->id).empty() && !taken->archived;
    if (!untouched) throw Refusal(Message{"league.taken", {{"name", taken->name}}});
    league = change_league(database, taken->id, assignments).league;
  } else {
    league.id = store::add_league(database, league);
    start_ladder_and_practice(database, league);
  }
  transaction.commit();
  return league;
}

Changed change_league(Database& database, LeagueId id, const std::vector<std::string>& assignments) {
  Transaction transaction(database);
  League league = league_with(database, id);
  const games::Game& game = games::named(league.game);
  const Settings before = std::exchange(league.settings, assigned(database, game, league.settings, assignments));
  store::update_league(database, league);
  export_season(database, id);

  const std::vector<Setting> rules = play_definitions(game);
  const bool restart = Settings::of(rules, before) != Settings::of(rules, league.settings) ||
                       before.number("ladder_repeat") != league.settings.number("ladder_repeat");
  if (restart) {
    expect_not_archived(league);
    start_ladder_and_practice(database, league);
    fill_ladder(database, league);
  }
  transaction.commit();
  return {league, restart};
}

League rename_league(Database& database, LeagueId id, std::string_view name) {
  Transaction transaction(database);
  League league = league_with(database, id);
  league.name = league_name(name);
  if (const auto taken = find_league(database, league.name); taken && taken->id != id)
    throw Refusal(Message{"league.name_taken", {{"name", taken->name}}});
  store::update_league(database, league);
  transaction.commit();
  return league;
}

League set_archived(Database& database, LeagueId id, bool archived) {
  Transaction transaction(database);
  League league = league_with(database, id);
  if (archived) expect_no_open_round(database, league);
  league.archived = archived;
  store::update_league(database, league);
  if (archived) {
    for (const Series::Kind kind : {Series::Kind::ladder, Series::Kind::practice})
      store::drop_waiting(database, present_series(database, id, kind).id);
  } else {
    for (const Entrant& entrant : entrants_in(database, id)) update_ladder(database, entrant);
  }
  transaction.commit();
  return league;
}

void expect_not_archived(const League& league) {
  if (league.archived) throw Refusal(Message{"league.archived", {{"name", league.name}}});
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
    transaction.commit();
  }
  database.forget_deleted();
}

const games::Game& game_of(Database& database, LeagueId league) {
  return games::named(store::league(database, league).game);
}

Series present_series(Database& database, LeagueId league, Series::Kind kind) {
  std::vector<Series> all = store::series_of(database, league, kind);
  if (all.empty()) throw Damaged();
  return std::move(all.back());
}

bool is_paused(Database& database) { return store::site_value(database, "paused") == "yes"; }

void set_paused(Database& database, bool paused) {
  Transaction transaction(database);
  store::set_site_value(database, "paused", paused ? "yes" : "no");
  if (!paused) retry_work_set_aside(database);
  transaction.commit();
}

}  // namespace liga::league
