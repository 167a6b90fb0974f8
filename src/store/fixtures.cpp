#include "liga/store/fixtures.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "compression.hpp"
#include "liga/model/json.hpp"
#include "query.hpp"

namespace liga::store {
namespace {

// Returns SQL that tests whether anyone at the fixture `f`, other than a house bot, meets `condition`. The condition
// may use the entrant `e`, its current submission `newest`, and the submission `played`.
std::string anyone_seated(std::string_view condition) {
  return fmt::format(R"(
      exists (select 1 from seats s
              join submissions played on played.id = s.submission_id
              join entrants e on e.id = s.entrant_id
              left join submissions newest on newest.id = e.submission_id
              where s.fixture_id = f.id and e.status != 'house' and ({})))",
                     condition);
}
constexpr std::string_view kHasOtherProgram = "not ifnull(newest.program = played.program, 0)";

void add_seats(Database& database, FixtureId fixture, SeriesId series, const std::vector<SeatedEntrant>& seats) {
  for (std::size_t place = 0; place < seats.size(); ++place) {
    execute(database, "insert into seats values (?, ?, ?, ?, ?)", fixture, place, series, seats[place].entrant,
            seats[place].submission);
  }
}

// Marks a fixture as played or set aside, unless it is no longer wanted. Its unique number makes it count only once.
std::optional<FixtureId> close_fixture(Database& database, const PendingFixture& pending, std::string_view status,
                                       std::optional<std::string_view> reason) {
  if (column<int>(database, "select 1 from series where id = ? and status = 'playing'", pending.series).empty())
    return std::nullopt;
  if (pending.id) {
    const auto changed = execute(
        database, "update fixtures set status = ?, reason = ?, played_at = ? where id = ? and status = 'waiting'",
        status, reason, time_now(), pending.id);
    return changed != 0 ? pending.id : std::nullopt;
  }
  // The round's league may have been deleted while the fixture was in play, and its id given to another series.
  if (column<int>(database, "select 1 from round_entrants where series_id = ? and entrant_id = ? and submission_id = ?",
                  pending.series, pending.seats.front().entrant, pending.seats.front().submission)
          .empty())
    return std::nullopt;
  const auto id = first_of(column<FixtureId>(database,
                                             "insert or ignore into fixtures (series_id, number, key, status, reason, "
                                             "played_at) values (?, ?, ?, ?, ?, ?) returning id",
                                             pending.series, pending.number, pending.key, status, reason, time_now()));
  if (id) add_seats(database, *id, pending.series, pending.seats);
  return id;
}

void add_results(Database& database, MatchId id, const PendingFixture& pending, const Match& match) {
  const std::vector<BotResult>& bots = match.result.bots;

  for (std::size_t place = 0; place < bots.size(); ++place) {
    const auto& [name, placing, resource_use, fault, seed] = bots[place];
    execute(database, "insert into results values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", id, place,
            pending.seats[place].entrant, placing.score, placing.points, name_of(placing.finish),
            match.result.difference(place), resource_use.charged, resource_use.processor, resource_use.idle,
            resource_use.startup, resource_use.slowest, resource_use.memory_kib,
            fault ? std::optional(dump(json_of(*fault))) : std::nullopt, placing.survived, placing.strikes, seed);
    if (match.standard_error[place].empty()) continue;
    execute(database, "insert into standard_errors values (?, ?, ?, ?)", id, place,
            Binary{compress(match.standard_error[place])}, Binary{compress(match.packed_passages(place))});
  }
}

void add_match(Database& database, FixtureId fixture, const PendingFixture& pending, const Match& match) {
  const MatchResult& result = match.result;
  Json told = Json::array();
  for (const auto time : result.last_told) told.push_back(time.count());
  const bool faulted = std::ranges::any_of(result.bots, [](const BotResult& bot) { return bot.fault.has_value(); });
  const auto id = insert<MatchId>(
      database, "insert into matches select null, ?, league_id, id, ?, ?, ?, ?, ?, ? from series where id = ?", fixture,
      result.leg, result.deals, faulted, result.confinement, dump(told), result.worker, pending.series);
  add_results(database, id, pending, match);
  execute(database, "insert into logs values (?, ?)", id, Binary{compress(match.deals)});
}

// Deletes the unplayed fixtures that meet `condition`, in which the fixture is called `f`.
void drop_where(Database& database, std::string_view condition, const auto&... values) {
  const auto read = [](Query& row) { return std::pair<SeriesId, bool>{row.get<SeriesId>(), row.get<bool>()}; };
  const auto dropped = rows(
      database, read,
      fmt::format("delete from fixtures as f where status != 'played' and {} returning series_id, status = 'set aside'",
                  condition),
      values...);
  for (const auto& [series, aside] : dropped)
    execute(database, "update series set planned = planned - 1, set_aside = set_aside - ? where id = ?", aside, series);
}

}  // namespace

FixtureId queue_fixture(Database& database, SeriesId series, EntrantId owner, const std::vector<SeatedEntrant>& seats) {
  const auto id = insert<FixtureId>(database, R"(
      insert into fixtures (series_id, number, key, status, owner_id, queued_at)
      values (?1, (select ifnull(max(number), 0) + 1 from fixtures where series_id = ?1), ?2, 'waiting', ?3, ?4))",
                                    series, SecretKey::random(), owner, time_now());
  add_seats(database, id, series, seats);
  execute(database, "update series set planned = planned + 1 where id = ?", series);
  return id;
}

std::int64_t number_in_series(Database& database, FixtureId fixture) {
  return scalar<std::int64_t>(database, "select number from fixtures where id = ?", fixture);
}

std::optional<FixtureId> store_record(Database& database, const PendingFixture& pending, const FixtureRecord& record) {
  const auto fixture = close_fixture(database, pending, "played", std::nullopt);
  if (!fixture) return std::nullopt;
  for (const Match& match : record) add_match(database, *fixture, pending, match);
  execute(database, "update series set played = played + 1 where id = ?", pending.series);
  return fixture;
}

void set_aside(Database& database, const PendingFixture& pending, std::string_view reason) {
  if (!close_fixture(database, pending, "set aside", reason)) return;
  execute(database, "update series set set_aside = set_aside + 1 where id = ?", pending.series);
}

std::vector<SetAside> fixtures_set_aside(Database& database, LeagueId league) {
  return rows(database, into_fields(&SetAside::series, &SetAside::number, &SetAside::reason), R"(
      select f.series_id, f.number, f.reason from fixtures f indexed by fixtures_set_aside
      join series s on s.id = f.series_id
      where f.status = 'set aside' and s.league_id = ? and s.status in ('playing', 'finished')
      order by f.series_id, f.number limit 1000)",
              league);
}

void retry_fixtures(Database& database, SeriesId series) {
  execute(database, "delete from fixtures where series_id = ? and status = 'set aside' and owner_id is null", series);
  execute(database,
          "update fixtures set status = 'waiting', reason = null where series_id = ? and status = 'set aside'", series);
  execute(database, "update series set set_aside = 0 where id = ?", series);
}

std::vector<std::int64_t> numbers_taken(Database& database, SeriesId round, std::int64_t first, std::int64_t most) {
  return column<std::int64_t>(database,
                              "select number from fixtures where series_id = ? and number >= ? order by number limit ?",
                              round, first, most);
}

std::vector<EntrantId> owners_of_waiting_practice(Database& database) {
  return column<EntrantId>(database, R"(
      select e.id from series s join entrants e on e.league_id = s.league_id
      where s.kind = 'practice' and s.planned > s.played + s.set_aside
        and exists (select 1 from fixtures f where f.status = 'waiting' and f.owner_id = e.id and f.series_id = s.id))");
}

// The query skips from one owner to the next in the index, however many fixtures each has waiting.
std::vector<EntrantId> owners_waiting(Database& database) {
  return column<EntrantId>(database, R"(
      with recursive owners (id) as (
        select min(owner_id) from fixtures where status = 'waiting'
        union all
        select (select min(owner_id) from fixtures where status = 'waiting' and owner_id > owners.id)
        from owners where id is not null)
      select id from owners where id is not null)");
}

std::vector<PendingFixture> fixtures_waiting(Database& database, EntrantId owner, SeriesId series, std::int64_t most) {
  const auto from_row = [&](Query& row) {
    PendingFixture pending{.series = series};
    row.read(pending.id, pending.number, pending.key);
    pending.seats = rows(database, into_fields(&SeatedEntrant::entrant, &SeatedEntrant::submission),
                         "select entrant_id, submission_id from seats where fixture_id = ? order by place", pending.id);
    return pending;
  };
  return rows(database, from_row, R"(
      select id, number, key from fixtures f indexed by fixtures_waiting
      where status = 'waiting' and owner_id = ? and series_id = ?
        and not exists (select 1 from seats s join submissions u on u.id = s.submission_id
                        where s.fixture_id = f.id and u.status != 'admitted')
      order by id limit ?)",
              owner, series, most);
}

std::int64_t count_waiting(Database& database, EntrantId owner, SeriesId series) {
  return scalar<std::int64_t>(database,
                              "select count(*) from fixtures indexed by fixtures_waiting "
                              "where status = 'waiting' and owner_id = ? and series_id = ?",
                              owner, series);
}

std::int64_t count_queued_since(Database& database, EntrantId owner, SeriesId series, Time since) {
  return scalar<std::int64_t>(database, R"(
      select count(distinct f.id) from seats s join fixtures f on f.id = s.fixture_id
      where s.entrant_id = ?1 and s.series_id = ?2 and f.owner_id = ?1 and f.queued_at >= ?3)",
                              owner, series, since);
}

void drop_unplayed_of_series(Database& database, SeriesId series) { drop_where(database, "series_id = ?", series); }

void drop_unplayed_of_submission(Database& database, SubmissionId submission) {
  drop_where(database, R"(owner_id is not null and id in (
      select fixture_id from seats
      where submission_id = ?1 and entrant_id = (select entrant_id from submissions where id = ?1)))",
             submission);
}

void drop_unplayed_of_entrant(Database& database, EntrantId entrant) {
  drop_where(database, "owner_id is not null and id in (select fixture_id from seats where entrant_id = ?)", entrant);
}

void drop_superseded(Database& database, SeriesId ladder, EntrantId entrant) {
  drop_where(database,
             "id in (select fixture_id from seats where entrant_id = ? and series_id = ?) and " +
                 anyone_seated(fmt::format("e.status != 'active' or {}", kHasOtherProgram)),
             entrant, ladder);
}

std::vector<std::vector<EntrantId>> unplayed_lineups(Database& database, SeriesId series) {
  const auto from_row = [&](Query& row) {
    return column<EntrantId>(database, "select entrant_id from seats where fixture_id = ?", row.get<FixtureId>());
  };
  return rows(database, from_row, "select id from fixtures where series_id = ? and status != 'played'", series);
}

std::vector<std::vector<EntrantId>> current_ladder_lineups(Database& database, SeriesId ladder,
                                                           std::optional<EntrantId> entrant) {
  const auto from_row = [&](Query& row) {
    return column<EntrantId>(database, R"(
        select e.id from seats s join entrants e on e.id = s.entrant_id
        where s.fixture_id = ? and e.status = 'active' order by s.place)",
                             row.get<FixtureId>());
  };
  const std::string which =
      entrant ? "id in (select fixture_id from seats where series_id = ? and entrant_id = ?)" : "series_id = ?";
  return rows(database, from_row,
              "select id from fixtures f where " + which + " and not " + anyone_seated(kHasOtherProgram), ladder,
              entrant);
}

}  // namespace liga::store
