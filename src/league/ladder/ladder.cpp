#include "ladder/ladder.hpp"

#include <algorithm>
#include <map>

#include "rounds/draw.hpp"
#include "submissions/house.hpp"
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

// Books the tables that are not yet booked, or only those with one entrant at them.
void book_tables(Database& database, const League& league, const Series& ladder, std::optional<EntrantId> only) {
  const games::Game& game = games::named(league.game);
  const std::int64_t seats = seats_in(game, league.settings);
  const std::vector<Seating> all = climbers(database, league.id);
  for (std::size_t place = 0; place < all.size(); ++place)
    store::put_entry(database, ladder.id,
                     {all[place].entrant, all[place].submission, static_cast<std::int64_t>(place)});
  if (all.size() < 2) return;
  // A table that may not be short.
  std::vector<Seating> house;
  while (game.seats_setting.empty() && std::ssize(all) + std::ssize(house) < seats)
    house.push_back(house_seating(database, league, game.house_bots.at(house.size()).name));

  std::map<std::vector<EntrantId>, std::int64_t> booked;
  if (only) {
    for (const auto& table : store::current_tables(database, ladder.id, *only)) ++booked[table];
  }
  const BalancedTables tables(std::ssize(all), seats);
  for (std::int64_t index = 0; index < tables.count() * ladder.settings.number("ladder_repeat"); ++index) {
    std::vector<Seating> table;
    std::vector<EntrantId> entrants;
    for (const std::int64_t place : tables.table(index % tables.count()))
      entrants.push_back(table.emplace_back(all[place]).entrant);
    for (const Seating& seat : house) entrants.push_back(table.emplace_back(seat).entrant);
    if ((only && std::ranges::count(entrants, *only) == 0) || booked[entrants]-- > 0) continue;
    store::queue_fixture(database, ladder.id, only.value_or(entrants.front()), table);
  }
}

// Everyone must play equally often, so the tables are drawn anew whenever someone joins or leaves.
void update_tables(Database& database, const League& league, const Series& ladder, EntrantId entrant) {
  const std::vector<store::Entry> before = store::entries(database, ladder.id);
  if (std::ranges::equal(before, climbers(database, league.id), {}, &store::Entry::entrant, &Seating::entrant))
    return book_tables(database, league, ladder, entrant);
  if (!before.empty()) start_afresh(database, league, Series::Kind::ladder);
  fill_ladder(database, league);
}

}  // namespace

void start_afresh(Database& database, const League& league, Series::Kind kind) {
  for (Series& old : store::series_of(database, league.id, kind)) {
    if (!old.open()) continue;
    store::drop_waiting(database, old.id);
    old.status = Series::Status::finished;
    old.planned = old.played;
    old.ended_at = time_now();
    store::update_series(database, old);
  }
  Series fresh{.league = league.id, .kind = kind, .settings = league.settings, .started_at = time_now()};
  store::add_series(database, fresh);
}

void update_ladder(Database& database, const Entrant& entrant) {
  const Series ladder = present_series(database, entrant.league, Series::Kind::ladder);
  store::drop_superseded(database, ladder.id, entrant.id);
  store::recount(database, ladder.id, entrant.id);
  const League league = league_with(database, entrant.league);
  if (seats_in(games::named(league.game), league.settings) > 2)
    return update_tables(database, league, ladder, entrant.id);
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
  if (seats_in(games::named(league.game), league.settings) > 2)
    return book_tables(database, league, ladder, std::nullopt);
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
