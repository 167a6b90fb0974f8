#include "ladder/ladder.hpp"

#include <algorithm>
#include <map>

#include "liga/league/games/known_games.hpp"
#include "liga/league/ladder/chosen_fixtures.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/fixtures.hpp"
#include "standings/counted_results.hpp"
#include "submissions/storing.hpp"

namespace liga::league {
namespace {

// A change outside the work loop queues only this many, which is enough to set the loop choosing.
constexpr std::int64_t kFirstChosen = 4;

// Queues what is missing of the fixtures of every pair, or of those with one entrant. Everyone is met once before
// anyone is met twice, so that a row means something early.
void queue_pairs(Database& database, const Series& ladder, const std::vector<SeatedEntrant>& field,
                 std::optional<EntrantId> only) {
  std::map<std::pair<EntrantId, EntrantId>, std::int64_t> queued;
  for (const std::vector<EntrantId>& pair : store::current_ladder_lineups(database, ladder.id, only)) {
    if (pair.size() == 2) ++queued[std::minmax(pair[0], pair[1])];
  }
  std::vector<std::vector<SeatedEntrant>> pairs;  // the first of each is its owner
  for (std::size_t first = 0; first < field.size(); ++first) {
    for (std::size_t second = 0; second < field.size(); ++second) {
      const bool is_owner = only ? field[first].entrant == only : ((first + second) % 2 == 0) == (first < second);
      if (is_owner && first != second) pairs.push_back({field[first], field[second]});
    }
  }
  for (std::int64_t pass = 0; pass < ladder.settings.number("ladder_repeat"); ++pass) {
    for (const std::vector<SeatedEntrant>& pair : pairs) {
      if (queued[std::minmax(pair[0].entrant, pair[1].entrant)] <= pass)
        store::queue_fixture(database, ladder.id, pair[0].entrant, pair);
    }
  }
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
  const games::Game& game = game_of(database, league);
  const std::vector<SeatedEntrant> field = programs_in_play(database, league.id);
  const bool plays = std::ranges::count(field, entrant.id, &SeatedEntrant::entrant) != 0;
  if (!ladder.chooses && !ladder_chooses(game, league.settings, field.size())) {
    if (plays) queue_pairs(database, ladder, field, entrant.id);
  } else if (!ladder.chooses || (plays && std::ssize(field) <= seats_in(game, league.settings))) {
    // What is waiting is every pair, or a table that has room for the newcomer.
    fill_ladder(database, league);
  } else {
    queue_chosen_fixtures(database, league.id, kFirstChosen);
  }
}

void fill_ladder(Database& database, const League& league) {
  if (league.archived) return;
  Series ladder = present_series(database, league.id, Series::Kind::ladder);
  const std::vector<SeatedEntrant> field = programs_in_play(database, league.id);
  if (!ladder.chooses && ladder_chooses(game_of(database, league), league.settings, field.size())) {
    ladder.chooses = true;
    store::update_series(database, ladder);
    recount_series(database, ladder);
  }
  store::drop_unplayed_of_series(database, ladder.id);
  if (ladder.chooses) {
    queue_chosen_fixtures(database, league.id, kFirstChosen);
  } else {
    queue_pairs(database, ladder, field, std::nullopt);
  }
}

}  // namespace liga::league
