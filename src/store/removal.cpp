#include "liga/store/removal.hpp"

#include <string>

#include "liga/store/leagues.hpp"
#include "liga/store/totals.hpp"
#include "query.hpp"

namespace liga::store {

void delete_league(Database& database, LeagueId league) {
  // The data directory is still the same one when its first league has gone.
  set_site_value(database, "founded_at", std::to_string(founded_at(database).time_since_epoch().count()));
  for (const std::string table : {"standard_errors", "logs", "results"})
    execute(database, "delete from " + table + " where match_id in (select id from matches where league_id = ?)",
            league);
  for (const SeriesId series : column<SeriesId>(database, "select id from series where league_id = ?", league)) {
    clear_totals(database, series);
    for (const std::string table : {"matches", "fixtures", "stages", "round_entrants"})
      execute(database, "delete from " + table + " where series_id = ?", series);
    execute(database, "delete from site where key = 'pruned.' || ?", series);
  }
  execute(database, "delete from milestones where league_id = ?", league);
  for (const Entrant& entrant : entrants(database, league)) delete_entrant(database, entrant.id);
  for (const std::string table : {"series", "schedules"})
    execute(database, "delete from " + table + " where league_id = ?", league);
  execute(database, "delete from leagues where id = ?", league);
}

void delete_entrant(Database& database, EntrantId entrant) {
  execute(database, "update entrants set submission_id = null where id = ?", entrant);
  execute(database, "delete from coachings where submission_id in (select id from submissions where entrant_id = ?)",
          entrant);
  for (const std::string table : {"comparisons", "submissions"})
    execute(database, "delete from " + table + " where entrant_id = ?", entrant);
  execute(database, "delete from entrants where id = ?", entrant);
}

void move_submissions(Database& database, EntrantId from, EntrantId into) {
  for (const std::string table : {"submissions", "comparisons", "history"})
    execute(database, "update " + table + " set entrant_id = ? where entrant_id = ?", into, from);
}

void move_results(Database& database, SeriesId series, EntrantId from, EntrantId into) {
  const auto run = [&](std::string_view sql) { execute(database, sql, series, from, into); };
  run("update or ignore round_entrants set entrant_id = ?3 where series_id = ?1 and entrant_id = ?2");
  run("delete from round_entrants where series_id = ?1 and entrant_id = ?2");
  run("update seats set entrant_id = ?3 where series_id = ?1 and entrant_id = ?2");
  run("update fixtures set owner_id = ?3 where series_id = ?1 and owner_id = ?2");
  run("update results set entrant_id = ?3 where entrant_id = ?2 "
      "and match_id in (select id from matches where series_id = ?1)");
}

std::vector<SeriesId> series_entered(Database& database, EntrantId entrant) {
  return column<SeriesId>(database,
                          "select series_id from seats where entrant_id = ?1 union select series_id from "
                          "round_entrants where entrant_id = ?1",
                          entrant);
}

}  // namespace liga::store
