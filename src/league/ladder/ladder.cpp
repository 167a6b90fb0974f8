#include "ladder/ladder.hpp"

#include <algorithm>
#include <map>

#include "formats/balanced_tables.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/fixtures.hpp"
#include "standings/counted_results.hpp"
#include "submissions/storing.hpp"

namespace liga::league {
namespace {

// Queues the missing fixtures of a ladder with tables of more than two, or only those of one entrant. The tables follow
// from the ladder's entries. An entrant that has left keeps its place in them, and its seat stays empty.
void queue_tables(Database& database, const League& league, const Series& ladder, std::optional<EntrantId> only) {
  const games::Game& game = game_of(database, league);
  const std::int64_t seats = seats_in(game, league.settings);
  const std::int64_t fewest = game.fewest_entrants(league.settings);
  const std::vector<store::RoundEntry> field = store::entries(database, ladder.id);
  const std::vector<Seating> present = programs_in_play(database, league.id);
  std::map<std::vector<EntrantId>, std::int64_t> queued;
  for (const auto& table : store::current_ladder_lineups(database, ladder.id, only)) ++queued[table];

  const std::vector<Places> tables = balanced_tables(std::ssize(field), seats);
  for (std::int64_t index = 0; index < std::ssize(tables) * ladder.settings.number("ladder_repeat"); ++index) {
    std::vector<Seating> table;
    std::vector<EntrantId> entrants;
    for (const std::int64_t place : tables[index % tables.size()]) {
      const auto seat = std::ranges::find(present, field[place].entrant, &Seating::entrant);
      if (seat != present.end()) entrants.push_back(table.emplace_back(*seat).entrant);
    }
    if (table.size() < 2 || (only && std::ranges::count(entrants, *only) == 0) || queued[entrants]-- > 0) continue;
    // Some games need every seat to be taken.
    if (std::ssize(table) < fewest && game.house_bots.empty()) continue;
    for (std::size_t next = 0; std::ssize(table) < fewest; ++next)
      table.push_back(house_seating(database, league, game.house_bots[next % game.house_bots.size()].name));
    store::queue_fixture(database, ladder.id, only.value_or(entrants.front()), table);
  }
}

// Everyone should play equally often, so the tables are drawn anew when someone joins who has no place in them.
void update_tables(Database& database, const League& league, const Series& ladder, const Entrant& entrant) {
  const std::vector<store::RoundEntry> field = store::entries(database, ladder.id);
  const bool plays = entrant.status == Entrant::Status::active && entrant.current;
  if (!plays || std::ranges::count(field, entrant.id, &store::RoundEntry::entrant) != 0)
    return queue_tables(database, league, ladder, plays ? std::optional(entrant.id) : std::nullopt);
  if (!field.empty()) restart_series(database, league, Series::Kind::ladder);
  fill_ladder(database, league);
}

}  // namespace

void restart_series(Database& database, const League& league, Series::Kind kind) {
  for (Series& old : store::series_of(database, league.id, kind)) {
    if (!old.open()) continue;
    store::drop_unplayed_of_series(database, old.id);
    old.status = Series::Status::finished;
    old.planned = old.played;
    old.ended_at = time_now();
    store::update_series(database, old);
  }
  Series fresh{.league = league.id,
               .kind = kind,
               .game_version = league.game.version,
               .settings = league.settings,
               .started_at = time_now()};
  store::add_series(database, fresh);
}

void restart_ladder_and_practice(Database& database, const League& league) {
  for (const Series::Kind kind : {Series::Kind::ladder, Series::Kind::practice}) restart_series(database, league, kind);
  fill_ladder(database, league);
}

void update_ladder(Database& database, const Entrant& entrant) {
  const Series ladder = present_series(database, entrant.league, Series::Kind::ladder);
  store::drop_superseded(database, ladder.id, entrant.id);
  recount_entrant(database, ladder, entrant.id);
  const League league = league_by_id(database, entrant.league);
  if (league.archived) return;
  if (seats_in(game_of(database, league), league.settings) > 2) return update_tables(database, league, ladder, entrant);
  if (entrant.status != Entrant::Status::active || !entrant.current) return;

  std::map<EntrantId, std::int64_t> queued;
  for (const std::vector<EntrantId>& pair : store::current_ladder_lineups(database, ladder.id, entrant.id))
    for (const EntrantId member : pair) ++queued[member];
  const std::vector<Seating> others = programs_in_play(database, entrant.league);
  // The entrant meets everyone once before it meets anyone twice, so that its row means something early.
  for (std::int64_t pass = 0; pass < ladder.settings.number("ladder_repeat"); ++pass) {
    for (const Seating& other : others) {
      if (other.entrant == entrant.id || queued[other.entrant] > pass) continue;
      store::queue_fixture(database, ladder.id, entrant.id, {{entrant.id, *entrant.current}, other});
    }
  }
}

void fill_ladder(Database& database, const League& league) {
  const Series ladder = present_series(database, league.id, Series::Kind::ladder);
  const std::vector<Seating> all = programs_in_play(database, league.id);
  if (seats_in(game_of(database, league), league.settings) > 2) {
    for (std::int64_t place = 0; place < std::ssize(all); ++place)
      store::put_entry(database, ladder.id, {all[place].entrant, all[place].submission, place});
    return queue_tables(database, league, ladder, std::nullopt);
  }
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
