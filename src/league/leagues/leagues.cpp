#include "liga/league/leagues/leagues.hpp"

#include <algorithm>

#include "liga/core/bytes.hpp"
#include "liga/core/names.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/accounts.hpp"
#include "liga/store/insights.hpp"
#include "liga/store/submissions.hpp"

namespace liga::league {
namespace {

League completed(Database& database, League league) {
  league.settings = Settings::of(setting_definitions(database.game(league.game)), league.settings);
  return league;
}

}  // namespace

std::vector<League> all_leagues(Database& database) {
  std::vector<League> all = store::leagues(database);
  for (League& league : all) league = completed(database, std::move(league));
  return all;
}

League league_by_id(Database& database, LeagueId id) { return completed(database, store::league(database, id)); }

std::optional<League> find_league(Database& database, std::string_view name) {
  const std::string key = name_key(name);
  for (League& league : store::leagues(database)) {
    if (name_key(league.name) == key) return completed(database, std::move(league));
  }
  return std::nullopt;
}

League choose_league(Database& database, const std::optional<std::string>& name) {
  const std::vector<League> all = store::leagues(database);
  if (!name) {
    std::vector<League> usual = all;
    if (!std::ranges::all_of(all, &League::archived))
      std::erase_if(usual, [](const League& league) { return league.archived; });
    if (usual.size() == 1) return completed(database, usual.front());
    throw UsageError(Message{"league.several", {{"names", join(names_of(usual), ", ")}}});
  }
  if (auto found = find_league(database, *name)) return std::move(*found);
  throw UsageError(no_such("league", *name, names_of(all)));
}

void expect_not_archived(const League& league) {
  if (league.archived) throw Refusal(Message{"league.archived", {{"name", league.name}}});
}

void set_site_zone(Database& database, std::string_view zone) {
  store::set_site_value(database, "time_zone", Calendar(zone).zone());
}

Calendar calendar_of(Database& database, const Settings& settings) {
  const std::string& own = settings.word("time_zone");
  return Calendar(own != "site" ? own : store::site_value(database, "time_zone").value_or(""));
}

std::optional<Time> deadline_of(const League& league) {
  const std::string& deadline = league.settings.word("deadline");
  return deadline == "none" ? std::nullopt : std::optional(Calendar("UTC").moment(deadline, Time()));
}

bool is_past_deadline(const League& league, Time now) { return now >= deadline_of(league).value_or(Time::max()); }

std::vector<Entrant> entrants_in(Database& database, LeagueId league) {
  std::vector<Entrant> all = store::entrants(database, league);
  std::erase_if(all, [](const Entrant& entrant) { return entrant.status == Entrant::Status::house; });
  return all;
}

Entrant entrant_by_id(Database& database, EntrantId id) { return store::entrant(database, id); }

Entrant entrant_named(Database& database, LeagueId league, std::string_view name) {
  if (auto found = store::find_entrant(database, league, name)) return std::move(*found);
  const std::vector<Entrant> all = entrants_in(database, league);
  if (const auto account = store::find_account(database, name)) {
    for (const Entrant& team : all) {
      if (team.is_team && team.belongs_to(account->id))
        throw UsageError(Message{"entrant.in_team", {{"name", account->name}, {"team", team.name}}});
    }
  }
  if (all.empty()) throw UsageError(Message{"entrant.none", {{"name", excerpt(name)}}});
  throw UsageError(no_such("entrant", name, names_of(all)));
}

std::string validated_entrant_name(std::string_view typed) {
  std::string name = clean_name(typed, "entrant");
  if (name_key(name).starts_with(games::kHousePrefix)) throw UsageError(Message{"name.house"});
  return name;
}

std::vector<SeatedEntrant> programs_in_play(Database& database, LeagueId league) {
  std::vector<SeatedEntrant> all;
  for (const Entrant& entrant : store::entrants(database, league)) {
    if (entrant.status == Entrant::Status::active && entrant.current) all.push_back({entrant.id, *entrant.current});
  }
  return all;
}

Series series_by_id(Database& database, SeriesId id) { return store::series(database, id); }

Series present_series(Database& database, LeagueId league, Series::Kind kind) {
  std::vector<Series> all = store::series_of(database, league, kind);
  if (all.empty()) throw DamagedData();
  return std::move(all.back());
}

std::vector<Series> open_series(Database& database) { return store::open_series(database); }

bool is_paused(Database& database) { return store::site_value(database, "paused") == "yes"; }

bool has_play_due(Database& database) {
  const auto is_due = [&](LeagueId league) { return !is_paused(database, store::league(database, league)); };
  const auto has_fixtures = [&](const Series& open) {
    return open.planned > open.played + open.set_aside && is_due(open.league);
  };
  const auto is_attempt = [&](const Comparison& playing) {
    return playing.milestone && is_due(store::entrant(database, playing.entrant).league);
  };
  return std::ranges::any_of(store::open_series(database), has_fixtures) ||
         std::ranges::any_of(store::comparisons_playing(database), is_attempt);
}

Backlog backlog(Database& database) {
  Backlog left{std::ssize(store::undecided_submissions(database))};
  for (const Series& open : store::open_series(database)) left.fixtures += open.planned - open.played - open.set_aside;
  return left;
}

}  // namespace liga::league
