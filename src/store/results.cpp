#include "liga/store/results.hpp"

#include <algorithm>

#include "liga/core/bytes.hpp"
#include "query.hpp"

namespace liga::store {

PlayedFixture played_fixture(Database& database, FixtureId id) {
  PlayedFixture fixture{id};
  Query row(database, R"(
      select f.number, f.counted,
             (select ifnull(max(number), 0) from stages where series_id = f.series_id and first_fixture <= f.number),
             s.entrant_id, s.submission_id, ifnull(played.program = newest.program, 0), e.status
      from fixtures f
      join seats s on s.fixture_id = f.id
      join entrants e on e.id = s.entrant_id
      join submissions played on played.id = s.submission_id
      left join submissions newest on newest.id = e.submission_id
      where f.id = ? order by s.place)",
            id);
  while (row.next()) {
    row.read(fixture.number);
    fixture.counted = row.get<std::uint32_t>();
    PlayedFixture::Seat& seat = fixture.seats.emplace_back();
    row.read(fixture.stage, seat.seating.entrant, seat.seating.submission, seat.is_current, seat.status);
  }
  return fixture;
}

std::vector<FixtureId> played_in(Database& database, SeriesId series, std::optional<EntrantId> entrant) {
  if (!entrant)
    return column<FixtureId>(
        database, "select id from fixtures where series_id = ? and status = 'played' order by number", series);
  return column<FixtureId>(database, R"(
      select distinct f.id from seats s cross join fixtures f on f.id = s.fixture_id
      where s.entrant_id = ? and s.series_id = ? and f.status = 'played' order by f.number)",
                           entrant, series);
}

FixtureResults results_of(Database& database, const PlayedFixture& fixture) {
  FixtureResults results;
  for (const PlayedFixture::Seat& seat : fixture.seats) results.seats.push_back(seat.seating);
  Query row(database, R"(
      select r.place, r.entrant_id, m.confinement != 0, r.fault is not null, r.score, r.points, r.survived, r.finish
      from matches m join results r on r.match_id = m.id where m.fixture_id = ? order by m.leg, r.place)",
            fixture.id);
  while (row.next()) {
    const auto place = row.get<std::size_t>();
    if (place == 0 || results.legs.empty()) results.legs.emplace_back();
    FixtureResults::Leg& leg = results.legs.back();
    if (place != leg.placings.size() || place >= results.seats.size() ||
        row.get<EntrantId>() != results.seats[place].entrant)
      throw DamagedData();
    row.read(leg.sandboxed);
    leg.faulted[place] = row.get<bool>();
    Placing& placing = leg.placings.emplace_back();
    row.read(placing.score, placing.points, placing.survived);
    placing.finish = finish_named(row.get<std::string>()).value_or(Finish::loss);
  }
  const auto is_whole = [&](const FixtureResults::Leg& leg) { return leg.placings.size() == results.seats.size(); };
  if (!std::ranges::all_of(results.legs, is_whole)) throw DamagedData();
  return results;
}

}  // namespace liga::store
