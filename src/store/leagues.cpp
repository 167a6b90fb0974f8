#include "liga/store/leagues.hpp"

#include "liga/core/names.hpp"
#include "liga/core/text.hpp"
#include "query.hpp"

namespace liga::store {
namespace {

std::vector<League> select_leagues(Database& database, const std::string& clause, const auto&... values) {
  const auto from_row = [](Query& row) {
    League found;
    row.read(found.id, found.name, found.game.name, found.game.version, found.archived, found.paused, found.settings);
    return found;
  };
  return rows(database, from_row,
              "select id, name, game, game_version, archived, paused, settings from leagues " + clause, values...);
}

std::vector<Entrant> entrants_where(Database& database, const std::string& condition, const auto&... values) {
  const auto from_row = into_fields(&Entrant::id, &Entrant::league, &Entrant::name, &Entrant::account,
                                    &Entrant::current, &Entrant::status, &Entrant::is_team, &Entrant::members);
  return rows(
      database, from_row,
      "select id, league_id, name, account_id, submission_id, status, is_team, iif(is_team, (select "
      "group_concat(account_id, ' ') from memberships where entrant_id = entrants.id and left_at is null), null) "
      "from entrants where " +
          condition + " order by id",
      values...);
}

}  // namespace

std::vector<League> leagues(Database& database) { return select_leagues(database, "order by id"); }

League league(Database& database, LeagueId id) { return required_row(select_leagues(database, "where id = ?", id)); }

Time founded_at(Database& database) {
  return scalar<Time>(
      database, "select coalesce((select value from site where key = 'founded_at'), min(created_at), 0) from leagues");
}

LeagueId add_league(Database& database, const League& league) {
  return insert<LeagueId>(
      database,
      "insert into leagues (name, name_key, game, game_version, settings, created_at) values (?, ?, ?, ?, ?, ?)",
      league.name, name_key(league.name), league.game.name, league.game.version, league.settings, time_now());
}

void update_league(Database& database, const League& league) {
  execute(database,
          "update leagues set name = ?, name_key = ?, game_version = ?, settings = ?, archived = ?, paused = ? where "
          "id = ?",
          league.name, name_key(league.name), league.game.version, league.settings, league.archived, league.paused,
          league.id);
}

std::vector<Entrant> entrants(Database& database, LeagueId league) {
  return entrants_where(database, "league_id = ?", league);
}

std::vector<Entrant> entrants_of(Database& database, AccountId account) {
  return entrants_where(database, "account_id = ?", account);
}

std::vector<Entrant> teams_of(Database& database, AccountId account) {
  return entrants_where(database, "id in (select entrant_id from memberships where account_id = ? and left_at is null)",
                        account);
}

Entrant entrant(Database& database, EntrantId id) { return required_row(entrants_where(database, "id = ?", id)); }

std::optional<Entrant> find_entrant(Database& database, LeagueId league, std::string_view name) {
  return first_of(entrants_where(database, "league_id = ? and name_key = ?", league, name_key(name)));
}

EntrantId add_entrant(Database& database, const Entrant& entrant) {
  return insert<EntrantId>(
      database,
      "insert into entrants (league_id, name, name_key, status, account_id, is_team) values (?, ?, ?, ?, ?, ?)",
      entrant.league, entrant.name, name_key(entrant.name), name_of(entrant.status), entrant.account, entrant.is_team);
}

void update_entrant(Database& database, const Entrant& entrant) {
  execute(database,
          "update entrants set name = ?, name_key = ?, status = ?, account_id = ?, submission_id = ?, is_team = ? "
          "where id = ?",
          entrant.name, name_key(entrant.name), name_of(entrant.status), entrant.account, entrant.current,
          entrant.is_team, entrant.id);
}

std::vector<Schedule> schedules(Database& database) {
  const auto from_row = [](Query& row) {
    Schedule found;
    std::string skipped;
    row.read(found.id, found.league, found.first_at, found.next_at, found.every, found.until, skipped, found.repeat,
             found.friendly);
    const auto pairing = row.get<std::optional<std::string>>();
    if (pairing) found.cup = {pairing == "double_cup", row.get<std::optional<std::int64_t>>()};
    for (const std::string_view days : split(skipped, ' ')) found.skipped.emplace_back(days);
    return found;
  };
  // A cup comes after a round of the same moment, so that the round counts for its seeding.
  return rows(database, from_row,
              "select id, league_id, first_at, next_at, every, until_day, skipped_days, repeat, friendly, pairing, "
              "cup_top from schedules order by next_at, pairing is not null, id");
}

void put_schedule(Database& database, Schedule& schedule) {
  schedule.id = insert<ScheduleId>(
      database, "insert or replace into schedules values (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", schedule.id,
      schedule.league, schedule.first_at, schedule.next_at, schedule.every, schedule.until, join(schedule.skipped, " "),
      schedule.repeat, schedule.friendly,
      schedule.cup ? std::optional<std::string>(schedule.cup->pairing()) : std::nullopt,
      schedule.cup ? schedule.cup->top : std::nullopt);
}

void delete_schedule(Database& database, ScheduleId id) { execute(database, "delete from schedules where id = ?", id); }

std::optional<std::string> site_value(Database& database, std::string_view key) {
  return first_of(column<std::string>(database, "select value from site where key = ?", key));
}

void set_site_value(Database& database, std::string_view key, std::string_view value) {
  execute(database, "insert or replace into site values (?, ?)", key, value);
}

}  // namespace liga::store
