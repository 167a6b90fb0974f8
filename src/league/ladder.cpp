#include "ladder.hpp"

#include <map>

#include "liga/store/fixtures.hpp"
#include "liga/store/totals.hpp"

namespace liga::league {
namespace {

using store::Seating;

std::vector<Seating> climbers(Database& database, LeagueId league) {
  std::vector<Seating> all;
  for (const Entrant& entrant : store::entrants(database, league)) {
    if (entrant.status == Entrant::Status::active && entrant.current) all.push_back({entrant.id, *entrant.current});
  }
  return all;
}

}  // namespace

void update_ladder(Database& database, const Entrant& entrant) {
  const Series ladder = present_series(database, entrant.league, Series::Kind::ladder);
  store::drop_superseded(database, ladder.id, entrant.id);
  store::recount(database, ladder.id, entrant.id);
  if (entrant.status != Entrant::Status::active || !entrant.current) return;

  std::map<EntrantId, std::int64_t> booked;
  for (const EntrantId opponent : store::current_opponents(database, ladder.id, entrant.id)) ++booked[opponent];
  const std::vector<Seating> others = climbers(database, entrant.league);
  // Once against everyone before twice against anyone, so that its row means something early.
  for (std::int64_t pass = 0; pass < ladder.settings.number("ladder_repeat"); ++pass) {
    for (const Seating& other : others) {
      if (other.entrant == entrant.id || booked[other.entrant] > pass) continue;
      store::queue_fixture(database, ladder.id, entrant.id, {{entrant.id, *entrant.current}, other});
    }
  }
}

void fill_ladder(Database& database, const League& league) {
  const Series ladder = present_series(database, league.id, Series::Kind::ladder);
  const std::vector<Seating> all = climbers(database, league.id);
  for (std::int64_t pass = 0; pass < ladder.settings.number("ladder_repeat"); ++pass) {
    for (std::size_t first = 0; first < all.size(); ++first) {
      for (std::size_t second = first + 1; second < all.size(); ++second) {
        const EntrantId owner = all[(first + second) % 2 == 0 ? first : second].entrant;
        store::queue_fixture(database, ladder.id, owner, {all[first], all[second]});
      }
    }
  }
}

}  // namespace liga::league
