#include "liga/store/matches.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "compression.hpp"
#include "liga/core/bytes.hpp"
#include "liga/model/json.hpp"
#include "liga/model/series.hpp"
#include "liga/store/leagues.hpp"
#include "query.hpp"

namespace liga::store {
namespace {

void read_bots(Database& database, ListedMatch& listed) {
  Query row(database, R"(
      select r.entrant_id, s.submission_id, e.name, r.score, r.points, r.charged_us, r.processor_us, r.idle_us,
             r.startup_us, r.slowest_us, r.memory_kib, r.survived, r.strikes, r.seed, r.finish, r.fault
      from results r join entrants e on e.id = r.entrant_id join seats s on s.fixture_id = ? and s.place = r.place
      where r.match_id = ? order by r.place)",
            listed.fixture, listed.id);
  while (row.next()) {
    SeatedEntrant& seat = listed.seats.emplace_back();
    auto& [name, placing, resource_use, fault, seed] = listed.result.bots.emplace_back();
    row.read(seat.entrant, seat.submission, name, placing.score, placing.points, resource_use.charged,
             resource_use.processor, resource_use.idle, resource_use.startup, resource_use.slowest,
             resource_use.memory_kib, placing.survived, placing.strikes, seed);
    placing.finish = finish_named(row.get<std::string>()).value_or(Finish::loss);
    if (const auto stored = row.get<std::optional<std::string>>()) fault = fault_from(parse_json(*stored));
  }
}

std::optional<ListedMatch> find_listed(Database& database, MatchId id) {
  Query row(database, R"(
      select m.fixture_id, m.series_id, iif(s.kind = 'round', s.number, null), f.played_at, f.number, m.leg, m.deals,
             m.confinement, m.worker, s.kind, m.last_told_ms
      from matches m join fixtures f on f.id = m.fixture_id join series s on s.id = m.series_id where m.id = ?)",
            id);
  if (!row.next()) return std::nullopt;
  ListedMatch listed{id};
  MatchResult& result = listed.result;
  row.read(listed.fixture, listed.series, listed.round, listed.played_at, result.fixture, result.leg, result.deals,
           result.confinement, result.worker, listed.kind);
  for (const Json& told : parse_json(row.get<std::string>())) result.last_told.emplace_back(told.get<std::int64_t>());
  read_bots(database, listed);
  return listed;
}

// Each form of the query uses an index that is already in order of id.
std::string ids_matching(const MatchFilter& filter) {
  const bool oldest = filter.order == MatchFilter::Order::oldest_first;
  const auto page = [&](const char* id) {
    return fmt::format(" and {0} {1} ?1 order by {0} {2} limit ?2", id, oldest ? ">" : "<", oldest ? "asc" : "desc");
  };
  if (filter.entrant) {
    return fmt::format(
        R"(
        select r.match_id from results r indexed by results_by_entrant cross join matches m on m.id = r.match_id
        where r.entrant_id = ?5 and (?4 is null or m.series_id = ?4)
          and (?6 is null or exists (select 1 from results where match_id = m.id and entrant_id = ?6 and place != r.place))
          and (?7 is null or (select submission_id from seats where fixture_id = m.fixture_id and place = r.place) = ?7)
          and (?8 is null or (m.series_id in (select value from json_each(?8))
                              and (select (counted >> r.place) & 1 from fixtures where id = m.fixture_id))) {} {})",
        filter.only_faults ? "and m.faulted and r.fault is not null" : "", page("r.match_id"));
  }
  if (filter.only_faults) {
    return "select id from matches indexed by matches_faulted where league_id = ?3 and faulted and (?4 is null or "
           "series_id = ?4)" +
           page("id");
  }
  return fmt::format("select id from matches where {} {}", filter.series ? "series_id = ?4" : "league_id = ?3",
                     page("id"));
}

}  // namespace

std::vector<ListedMatch> list_matches(Database& database, const MatchFilter& filter) {
  const Transaction snapshot(database, Transaction::For::reading);
  const MatchId end{filter.order == MatchFilter::Order::oldest_first ? 0 : std::numeric_limits<std::int64_t>::max()};
  std::vector<ListedMatch> page;
  for (const MatchId id :
       column<MatchId>(database, ids_matching(filter), filter.after.value_or(end), filter.most, filter.league,
                       filter.series, filter.entrant, filter.opponent, filter.submission,
                       filter.counted_in ? std::optional(list_of(*filter.counted_in)) : std::nullopt)) {
    if (auto listed = find_listed(database, id)) page.push_back(std::move(*listed));
  }
  return page;
}

std::vector<MatchId> legs_of(Database& database, FixtureId fixture) {
  return column<MatchId>(database, "select id from matches where fixture_id = ? order by leg", fixture);
}

std::optional<StoredMatch> load_match(Database& database, MatchId id) {
  const Transaction snapshot(database, Transaction::For::reading);
  auto listed = find_listed(database, id);
  if (!listed) return std::nullopt;
  const Series whole = series(database, listed->series);
  Match match{{league(database, whole.league).game.name, whole.game_version},
              whole.settings,
              scalar<SecretKey>(database, "select key from fixtures where id = ?", listed->fixture),
              listed->result};
  const auto log = first_of(column<std::string>(database, "select deals from logs where match_id = ?", id));
  if (log) match.deals = decompress(*log);
  if (!log && whole.kind == Series::Kind::round) throw DamagedData();
  match.standard_error.resize(listed->seats.size());
  match.errors_by_deal.resize(listed->seats.size());
  for (Query row(database, "select place, text, by_deal from standard_errors where match_id = ?", id); row.next();) {
    const auto place = row.get<std::size_t>();
    if (place >= match.standard_error.size()) throw DamagedData();
    match.standard_error[place] = decompress(row.get<std::string>());
    if (const auto by_deal = row.get<std::optional<std::string>>()) match.errors_by_deal[place] = decompress(*by_deal);
  }
  return StoredMatch{std::move(*listed), std::move(match), !log};
}

// Matches are stored in order of time, so a note of the last one pruned saves reading the older ones again.
std::int64_t prune_logs(Database& database, SeriesId series, Time before, std::int64_t most) {
  const std::string mark = fmt::format("pruned.{}", number_of(series));
  Query row(database, R"(
      select m.id, f.played_at from matches m join fixtures f on f.id = m.fixture_id
      where m.series_id = ?1 and m.id > cast(?2 as integer) and (select kind from series where id = ?1) != 'round'
      order by m.id limit ?3)",
            series, site_value(database, mark).value_or("0"), most);
  std::vector<MatchId> old;
  while (row.next()) {
    const auto id = row.get<MatchId>();
    if (row.get<Time>() >= before) break;
    old.push_back(id);
  }
  for (const MatchId id : old) {
    execute(database, "delete from logs where match_id = ?", id);
    execute(database, "delete from standard_errors where match_id = ?", id);
    execute(database, "delete from crash_reports where match_id = ?", id);
  }
  if (!old.empty()) set_site_value(database, mark, std::to_string(number_of(old.back())));
  return std::ssize(old);
}

}  // namespace liga::store
