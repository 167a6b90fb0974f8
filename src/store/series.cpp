#include "liga/store/series.hpp"

#include <nlohmann/json.hpp>

#include "liga/model/json.hpp"
#include "query.hpp"

namespace liga::store {
namespace {

std::vector<Series> series_where(Database& database, const std::string& condition, const auto&... values) {
  // A season's rounds mostly have the same settings, and parsing them is most of the cost of a row.
  std::pair<std::string, Settings> parsed;
  const auto from_row = [&](Query& row) {
    Series found;
    row.read(found.id, found.league, found.number, found.friendly, found.repeat, found.secret, found.commitment,
             found.has_chosen_secret, found.last_submission, found.planned, found.played, found.set_aside, found.note,
             found.started_at, found.ended_at, found.counts_incomplete, found.kind, found.status, found.game_version,
             found.chooses);
    if (auto text = row.get<std::string>(); text != parsed.first) parsed = {text, settings_from(parse_json(text))};
    found.settings = parsed.second;
    return found;
  };
  return rows(
      database, from_row,
      "select id, league_id, number, friendly, repeat, secret, commitment, seeded, last_submission, planned, "
      "played, set_aside, note, started_at, ended_at, counts_incomplete, kind, status, game_version, chooses, settings "
      "from series where " +
          condition + " order by id",
      values...);
}

}  // namespace

void add_series(Database& database, Series& series) {
  series.number =
      scalar<std::int64_t>(database, "select ifnull(max(number), 0) + 1 from series where league_id = ? and kind = ?",
                           series.league, name_of(series.kind));
  series.id =
      insert<SeriesId>(database,
                       "insert into series (league_id, kind, number, status, settings, friendly, repeat, secret, "
                       "commitment, seeded, last_submission, started_at, game_version) "
                       "values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                       series.league, name_of(series.kind), series.number, name_of(series.status), series.settings,
                       series.friendly, series.repeat, series.secret, series.commitment, series.has_chosen_secret,
                       series.last_submission, series.started_at, series.game_version);
}

void update_series(Database& database, const Series& series) {
  execute(database,
          "update series set status = ?, planned = ?, note = ?, ended_at = ?, counts_incomplete = ?, chooses = ? where "
          "id = ?",
          name_of(series.status), series.planned, series.note, series.ended_at, series.counts_incomplete,
          series.chooses, series.id);
}

std::optional<Series> find_series(Database& database, SeriesId id) {
  return first_of(series_where(database, "id = ?", id));
}

Series series(Database& database, SeriesId id) { return required_row(series_where(database, "id = ?", id)); }

std::vector<Series> series_of(Database& database, LeagueId league, Series::Kind kind) {
  return series_where(database, "league_id = ? and kind = ?", league, name_of(kind));
}

std::vector<Series> open_series(Database& database) {
  return series_where(database, "status in ('waiting', 'playing')");
}

std::vector<Series> series_with_fixtures_set_aside(Database& database) {
  return series_where(database, R"(set_aside > 0 and
      (status = 'playing' or (status = 'finished' and kind = 'round' and not counts_incomplete)))");
}

void put_entry(Database& database, SeriesId round, const RoundEntry& entry) {
  execute(database, "insert or replace into round_entrants values (?, ?, ?, ?, ?)", round, entry.entrant,
          entry.submission, entry.place, entry.bye_points);
}

std::vector<RoundEntry> entries(Database& database, SeriesId round) {
  return rows(database,
              into_fields(&RoundEntry::entrant, &RoundEntry::submission, &RoundEntry::place, &RoundEntry::bye_points),
              "select entrant_id, submission_id, place, bye_points from round_entrants where series_id = ? order by "
              "place, entrant_id",
              round);
}

void delete_entry(Database& database, SeriesId round, EntrantId entrant) {
  execute(database, "delete from round_entrants where series_id = ? and entrant_id = ?", round, entrant);
}

}  // namespace liga::store
