#include "liga/league/leagues.hpp"

#include <algorithm>

#include "rounds/draw.hpp"
#include "ladder/ladder.hpp"
#include "liga/admission/admitter.hpp"
#include "liga/core/text.hpp"
#include "liga/league/json.hpp"
#include "liga/league/rounds.hpp"
#include "liga/league/schedules.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/totals.hpp"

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
  const bool is_for_two = seats_in(game, settings) == 2;
  if (settings.word("pairing") == (is_for_two ? "groups" : "swiss"))
    throw UsageError(Message{is_for_two ? "pairing.needs_tables" : "pairing.needs_pairs"});
  return settings;
}

}  // namespace

std::vector<Setting> play_definitions(const games::Game& game) {
  std::vector<Setting> all = game.settings;
  std::ranges::copy(game.limits.definitions(), std::back_inserter(all));
  return all;
}

std::vector<Setting> setting_definitions(const games::Game& game) {
  std::vector<Setting> all = play_definitions(game);
  std::ranges::copy(admission::setting_definitions(), std::back_inserter(all));
  all.insert(all.end(),
             {
                 {"repeat", "fixtures for each table of entrants in a round", game.repeat, 1, kMostRepeat},
                 {.name = "pairing",
                  .meaning = "who meets whom in a round",
                  .initial = "all",
                  .words = {"all", "swiss", "groups"}},
                 {.name = "fill",
                  .meaning = "who takes the empty seats of a round's table",
                  .initial = "none",
                  .words = {"none", "house"}},
                 {.name = "season",
                  .meaning = "which rounds the season adds up",
                  .initial = "all",
                  .words = {"all", "best:N", "last:N"}},
                 {"ladder_repeat", "fixtures for each table on the ladder; 0 switches it off", game.repeat, 0, 10'000},
                 {.name = "ladder_logs",
                  .meaning = "whether ladder and practice logs show only one's own seat until the next round",
                  .initial = "open",
                  .words = {"open", "own"}},
                 {"keep_logs_days", "how long ladder and practice logs are kept", 30, 0, 36500},
                 {"daily_versions", "new versions that a contestant may upload in a day", 30, 1, 100'000},
                 {"daily_practice", "practice fixtures that a contestant may ask for in a day", 100, 0, 100'000},
                 {"daily_comparisons", "sequential tests that a contestant may start in a day", 5, 0, 1000},
                 {.name = "coach",
                  .meaning = "whether contestants may ask the coach, in a game that has one",
                  .initial = "on",
                  .words = {"on", "off"}},
                 {.name = "visitors",
                  .meaning = "whether people with no account may see the league",
                  .initial = "welcome",
                  .words = {"welcome", "closed"}},
                 {.name = "deadline",
                  .meaning = "after this, uploads are to try only",
                  .initial = "none",
                  .form = "a time, or none"},
                 {.name = "time_zone",
                  .meaning = "in which times are read and shown",
                  .initial = "site",
                  .form = "a zone, or site"},
             });
  return all;
}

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
  if (!name && all.size() == 1) return completed(all.front());
  if (!name) throw UsageError("there are several leagues, so name one with --league: " + join(names_of(all), ", "));
  if (auto found = find_league(database, *name)) return std::move(*found);
  throw UsageError(no_such("league", *name, names_of(all)));
}

League create_league(Database& database, std::string_view name, const games::Game& game,
                     const std::vector<std::string>& assignments) {
  League league{
      .name = clean_name(name, "league"), .game = game.name, .settings = assigned(database, game, {}, assignments)};
  if (contains(league.name, "/") || league.name == "." || league.name == "..") {
    throw UsageError(Message{"league.slash"});
  }
  Transaction transaction(database);
  if (const auto taken = find_league(database, league.name)) {
    const bool untouched = taken->id == store::leagues(database).front().id && taken->name == game.name &&
                           taken->game == game.name && taken->settings == assigned(database, game, {}, {}) &&
                           store::entrants(database, taken->id).empty();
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
  store::set_settings(database, id, league.settings);

  const std::vector<Setting> rules = play_definitions(game);
  const bool restart = Settings::of(rules, before) != Settings::of(rules, league.settings) ||
                       before.number("ladder_repeat") != league.settings.number("ladder_repeat");
  if (restart) {
    start_ladder_and_practice(database, league);
    fill_ladder(database, league);
  }
  transaction.commit();
  return {league, restart};
}

Series present_series(Database& database, LeagueId league, Series::Kind kind) {
  std::vector<Series> all = store::series_of(database, league, kind);
  if (all.empty()) throw Damaged();
  return std::move(all.back());
}

std::vector<Entrant> entrants_in(Database& database, LeagueId league) {
  std::vector<Entrant> all = store::entrants(database, league);
  std::erase_if(all, [](const Entrant& entrant) { return entrant.status == Entrant::Status::house; });
  return all;
}

Entrant entrant_named(Database& database, LeagueId league, std::string_view name) {
  if (auto found = store::find_entrant(database, league, name)) return std::move(*found);
  const std::vector<Entrant> all = entrants_in(database, league);
  if (all.empty()) throw UsageError(Message{"entrant.none", {{"name", excerpt(name)}}});
  throw UsageError(no_such("entrant", name, names_of(all)));
}

std::string entrant_name(std::string_view typed) {
  std::string name = clean_name(typed, "entrant");
  if (name_key(name).starts_with(games::kHouse)) throw UsageError(Message{"name.house"});
  return name;
}

void set_status(Database& database, EntrantId entrant, Entrant::Status status) {
  Transaction transaction(database);
  Entrant changed = store::entrant(database, entrant);
  if (changed.status == Entrant::Status::house) throw Refusal(Message{"entrant.house", {{"name", changed.name}}});
  changed.status = status;
  store::update_entrant(database, changed);
  for (const Series& round : store::series_of(database, changed.league, Series::Kind::round))
    store::recount(database, round.id, entrant);
  update_ladder(database, changed);
  transaction.commit();
}

bool is_paused(Database& database) { return store::site_value(database, "paused") == "yes"; }

void set_paused(Database& database, bool paused) {
  Transaction transaction(database);
  store::set_site_value(database, "paused", paused ? "yes" : "no");
  for (const Series& series : store::open_series(database)) {
    if (!paused && series.kind != Series::Kind::round) retry_set_aside(database, series.id);
  }
  transaction.commit();
}

}  // namespace liga::league
